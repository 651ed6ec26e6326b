#include "world/snapshot/snapshot.hpp"

#include <algorithm>

#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "crowd/rank.hpp"
#include "muster/limits.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

void save(const WorldState& s, ByteWriter& out) {
    s.navigator->save(out);
    out.write_settings(s.settings);
    out.write(s.step_count);
    out.write(s.clock);
    s.bodies.save(out);
    s.grid.save(out);
    out.write_array(s.minds);
    out.write_array(s.free_indices);
    for (std::uint32_t index = 0; !s.itineraries.empty() && index < s.minds.size(); ++index) {
        if (s.minds[index].order == Order::route) {
            const Itinerary& itinerary = s.itineraries.find(index)->second;
            out.write_array(itinerary.waypoints);
            out.write(itinerary.next);
            out.write(static_cast<std::uint8_t>(itinerary.loops));
        }
    }
    out.write(static_cast<std::uint32_t>(s.events.size()));
    for (const Event& event : s.events) {
        out.write(event.agent);
        out.write(event.status);
    }
    for (const auto& director : s.directors) {
        director->save(out);
    }
}

bool is_sane(Place place) {
    constexpr float far = 4 * limits::coordinate;
    return std::abs(place.ground.x) <= far && std::abs(place.ground.y) <= far &&
           std::abs(place.height) <= far;
}

bool is_sane(const WorldState& s, std::uint32_t index) {
    const Mind& m = s.minds[index];
    if (!m.has(mind_flag::alive)) {
        return m.order == Order::hold && m.route == no_route && m.duty == Mind::no_duty;
    }
    const Bodies& b = s.bodies;
    if (m.slot >= b.count || b.index[m.slot] != static_cast<std::int32_t>(index) ||
        b.has(m.slot, body_flag::removed)) {
        return false;
    }
    const auto timers = {m.best, m.stalled, m.slow, m.blocked, m.deferring, m.waiting, m.lingered};
    const bool directed = m.duty != Mind::no_duty;
    return is_sane(m.goal) && is_sane(m.routed_goal) && m.order <= Order::track &&
           m.status <= Status::stuck && !m.has(mind_flag::requests) &&
           (m.has(mind_flag::stops) || m.order >= Order::route) &&
           (!directed || (m.duty < duty_count && m.order >= Order::drive)) &&
           (m.order == Order::hold || !b.has(m.slot, body_flag::fixed | body_flag::external)) &&
           std::abs(m.priority) <= rank::max_priority && m.member_at < s.minds.size() &&
           (m.route == no_route || s.navigator->is_open(m.route)) &&
           s.navigator->has_movement_class(b.walker(m.slot).movement_class) &&
           std::ranges::all_of(timers, [](float t) { return t >= 0 && t <= Mind::no_best; });
}

/// Whether minds, bodies, free indices, routes and places in groups pair off one to one.
bool pairs_off(const WorldState& s) {
    std::vector<std::uint32_t> free;
    std::vector<RouteId> routes;
    std::map<Group, std::pair<std::size_t, std::size_t>> groups;  // The count, and the last place.
    for (std::uint32_t index = 0; index < s.minds.size(); ++index) {
        const Mind& mind = s.minds[index];
        if (!mind.has(mind_flag::alive)) {
            free.push_back(index);
            continue;
        }
        auto& [count, last] = groups[mind.group];
        ++count;
        last = std::max<std::size_t>(last, mind.member_at);
        if (mind.route != no_route) {
            routes.push_back(mind.route);
        }
    }
    std::vector<std::uint32_t> listed = s.free_indices;
    std::ranges::sort(listed);
    std::ranges::sort(routes);
    const auto flags = std::span(s.bodies.flags).first(s.bodies.count);
    const auto removed = static_cast<std::size_t>(
        std::ranges::count_if(flags, [](std::int32_t f) { return (f & body_flag::removed) != 0; }));
    return listed == free && std::ranges::adjacent_find(routes) == routes.end() &&
           flags.size() - removed == s.minds.size() - free.size() &&
           (removed == 0 || s.grid.needs_sort()) && std::ranges::all_of(groups, [](const auto& g) {
               return g.second.second + 1 == g.second.first;
           });
}

void load_agents(WorldState& s, ByteReader& in) {
    s.bodies.load(in);
    s.grid.load(in, s.bodies.count);
    in.read_array(s.minds);
    in.read_array(s.free_indices);
    s.seats.resize(s.minds.size(), no_seat);
    for (std::uint32_t index = 0; in.ok() && index < s.minds.size(); ++index) {
        if (in.require(is_sane(s, index), "an agent is invalid") &&
            s.minds[index].order == Order::route) {
            Itinerary& itinerary = s.itineraries[index];
            in.read_array(itinerary.waypoints);
            itinerary.next = in.read<std::uint32_t>();
            itinerary.loops = in.read<std::uint8_t>() != 0;
            in.require(
                itinerary.next < itinerary.waypoints.size() &&
                    std::ranges::all_of(itinerary.waypoints, [](Place p) { return is_sane(p); }),
                "a route is invalid");
        }
    }
    if (!in.ok() || !in.require(pairs_off(s), "its agents do not add up")) {
        return;
    }
    for (std::uint32_t index = 0; index < s.minds.size(); ++index) {
        if (s.minds[index].has(mind_flag::alive)) {
            enrol(s, index);
        }
    }
    for (const auto& [group, members] : s.groups) {
        in.require(std::ranges::all_of(members, [&s](AgentId id) { return Troop{s}.alive(id); }),
                   "a group is invalid");
    }
}

std::unique_ptr<WorldState> load(const WorldState& old, ByteReader& in) {
    auto navigator = old.navigator->load(in);
    if (!in.ok()) {
        return nullptr;
    }
    auto s = std::make_unique<WorldState>(std::move(navigator));
    s->settings = in.read_settings<CrowdSettings>();
    s->step_count = in.read<std::uint64_t>();
    s->clock = in.read<std::uint64_t>();
    load_agents(*s, in);
    s->events.resize(in.read_count(sizeof(AgentId) + sizeof(Status)));
    for (Event& event : s->events) {
        event.agent = in.read<AgentId>();
        event.status = in.read<Status>();
        in.require(event.status <= Status::stuck, "an event is invalid");
    }
    for (std::size_t duty = 0; in.ok() && duty < duty_count; ++duty) {
        s->directors[duty] = old.directors[duty]->load(in, Troop{*s});
    }
    return in.require(in.at_end(), "it has bytes to spare") ? std::move(s) : nullptr;
}

Result<std::span<const std::byte>> unseal(std::span<const std::byte> bytes) {
    ByteReader in(bytes);
    const auto header = in.read<SnapshotHeader>();
    if (header.magic != SnapshotHeader::muster_magic) {
        return fail(ErrorCode::bad_data, "these bytes are not a Muster snapshot, or are cut short");
    }
    if (header.version != SnapshotHeader::current_version) {
        return fail(ErrorCode::bad_data, "the snapshot has format " +
                                             std::to_string(header.version) +
                                             ", which this release does not know");
    }
    const auto body = bytes.subspan(sizeof header);
    if (header.size != body.size()) {
        return fail(ErrorCode::bad_data, header.size > body.size()
                                             ? "the snapshot is cut short"
                                             : "the snapshot has bytes to spare");
    }
    if (header.reserved != 0 || header.checksum != hash_bytes(body)) {
        return fail(ErrorCode::bad_data, "the snapshot is damaged: its checksum does not match");
    }
    return body;
}

}  // namespace

void seal_snapshot(std::span<std::byte> bytes) {
    const auto body = bytes.subspan(sizeof(SnapshotHeader));
    const SnapshotHeader header{.size = body.size(), .checksum = hash_bytes(body)};
    std::memcpy(bytes.data(), &header, sizeof header);
}

void World::snapshot(std::vector<std::byte>& bytes) const {
    bytes.assign(sizeof(SnapshotHeader), std::byte{});
    ByteWriter out(bytes);
    save(*state_, out);
    seal_snapshot(bytes);
}

Result<> World::restore(std::span<const std::byte> bytes) {
    const FloatMode mode;
    const auto body = unseal(bytes);
    if (!body) {
        return tl::unexpected(body.error());
    }
    ByteReader in(*body);
    const auto restored = load(*state_, in);
    if (!restored) {
        return fail(ErrorCode::bad_data,
                    std::string("the snapshot cannot be restored: ") + in.problem());
    }
    // The state keeps its address, which the handles hold.
    restored->jobs = std::move(state_->jobs);
    *state_ = std::move(*restored);
    return {};
}

}  // namespace muster
