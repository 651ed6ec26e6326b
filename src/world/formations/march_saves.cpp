// A formation in a snapshot. Without its transient part, one that was under way scouts afresh.
#include "core/check.hpp"
#include "muster/limits.hpp"
#include "world/formations/march.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

constexpr float remote = 8 * limits::coordinate;

void offset_fields(auto& io, auto& offset, float most) {
    io.bounded(offset.x, -most, most);
    io.bounded(offset.y, -most, most);
}

}  // namespace

void March::durable_fields(auto& io, auto& march) {
    io.bounded(march.order_.shape, FormationShape::box, FormationShape::custom);
    io.direction(march.order_.facing);
    io.bounded(march.order_.width, 0.0f, limits::coordinate);
    io.bounded(march.order_.spacing, 0.0f, limits::formation_spacing);
    io.list(march.order_.waypoints, limits::waypoints,
            [&](auto& waypoint) { io(waypoint.ground, waypoint.height); });
    io.list(march.members, limits::formation_members, [&](auto& member) {
        io(member.id, member.echelon);
        offset_fields(io, member.offset, remote);
        io.bounded(member.radius, 0.0f, limits::max_radius);
    });
    io(march.passed_, march.needs_places_, march.falls_short_, march.end_.ground,
       march.end_.height);
    io.bounded(march.usual_width_, 0.0f, 1e9f);
    io.bounded(march.end_front_, -1e9f, 1e9f);
    io.direction(march.kept_facing_);
    io.direction(march.end_facing_);
}

void March::transient_fields(auto& io, auto& march) {
    auto& scout = march.scout_;
    io.bounded(march.stage_, Stage::starting, Stage::halted);
    io(march.end_.hint, march.front_, march.half_depth_, march.aside_, march.courtesy.aside,
       march.courtesy.waits);
    io.bounded(march.pace_, 0.0f, limits::speed);
    io.bounded(march.rate_, 0.0f, 1e9f);
    io(scout.at, scout.link_exit, scout.routed_goal, scout.route, scout.waypoint, scout.head_start,
       scout.is_fresh);
    io.bounded(scout.end, Scout::End::goal, Scout::End::link);
    io.list(march.waypoint_positions_, limits::waypoints, [&](auto& position) { io(position); });
    for (auto& waypoint : march.order_.waypoints) {
        io(waypoint.hint);
    }
    for (auto& member : march.members) {
        io(member.place, member.pitch, member.position, member.place_position, member.grace,
           member.held, member.is_astray);
    }
}

void March::save_durable(ByteWriter& out) const {
    durable_fields(out, *this);
    out(stage_ == Stage::halted);
}

void March::save_transient(ByteWriter& out) const {
    transient_fields(out, *this);
    trail_.save(out);
}

void March::load_durable(ByteReader& in) {
    durable_fields(in, *this);
    stage_ = in.read<bool>() ? Stage::halted : Stage::starting;
    const auto is_sound = [](Place place) { return check_point("", place).has_value(); };
    in.require(passed_ < order_.waypoints.size() && std::ranges::all_of(order_.waypoints, is_sound),
               "a formation is invalid");
}

void March::load_transient(ByteReader& in, const WorldState& state) {
    transient_fields(in, *this);
    trail_.load(in);
    const bool scouts = stage_ == Stage::scouting || stage_ == Stage::marching;
    const auto has_pitch = [](const Marcher& member) { return member.pitch >= member.radius; };
    in.require(in.ok() && (scout_.route == no_route || state.navigator->is_open(scout_.route)) &&
                   (!scouts || (trail_.is_started() && scout_.waypoint < order_.waypoints.size() &&
                                scout_.waypoint == passed_ + waypoint_positions_.size())) &&
                   (stage_ != Stage::marching ||
                    (trail_.ready() > 0 && std::ranges::all_of(members, has_pitch))),
               "a formation is invalid");
}

}  // namespace muster
