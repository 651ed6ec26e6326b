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
    out.write_array(s.orders);
    out.write_array(s.free_indices);
    for (std::uint32_t index = 0; !s.waypoint_routes.empty() && index < s.orders.size(); ++index) {
        if (s.orders[index].kind == OrderKind::route) {
            const WaypointRoute& route = s.waypoint_routes.find(index)->second;
            out.write_array(route.waypoints);
            out.write(route.next);
            out.write(static_cast<std::uint8_t>(route.loops));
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
    const OrderState& m = s.orders[index];
    if (!m.has(order_flag::alive)) {
        return m.kind == OrderKind::hold && m.route == no_route &&
               m.director == OrderState::no_director;
    }
    const Bodies& b = s.bodies;
    if (m.slot >= b.count || b.index[m.slot] != static_cast<std::int32_t>(index) ||
        b.has(m.slot, body_flag::removed)) {
        return false;
    }
    const auto timers = {m.best, m.stalled, m.slow, m.blocked, m.deferring, m.waiting, m.lingered};
    const bool directed = m.director != OrderState::no_director;
    return is_sane(m.goal) && is_sane(m.routed_goal) && m.kind <= OrderKind::track &&
           m.status <= Status::stuck && !m.has(order_flag::requests) &&
           (m.has(order_flag::stops) || m.kind >= OrderKind::route) &&
           (!directed || (m.director < director_count && m.kind >= OrderKind::drive)) &&
           (m.kind == OrderKind::hold || !b.has(m.slot, body_flag::fixed | body_flag::external)) &&
           std::abs(m.priority) <= rank::max_priority && m.member_at < s.orders.size() &&
           (m.route == no_route || s.navigator->is_open(m.route)) &&
           s.navigator->has_movement_class(b.walker(m.slot).movement_class) &&
           std::ranges::all_of(timers, [](float t) { return t >= 0 && t <= OrderState::no_best; });
}

/// Whether orders, bodies, free indices, routes and places in groups pair off one to one.
bool pairs_off(const WorldState& s) {
    std::vector<std::uint32_t> free;
    std::vector<RouteId> routes;
    std::map<Group, std::pair<std::size_t, std::size_t>> groups;  // The count, and the last place.
    for (std::uint32_t index = 0; index < s.orders.size(); ++index) {
        const OrderState& order = s.orders[index];
        if (!order.has(order_flag::alive)) {
            free.push_back(index);
            continue;
        }
        auto& [count, last] = groups[order.group];
        ++count;
        last = std::max<std::size_t>(last, order.member_at);
        if (order.route != no_route) {
            routes.push_back(order.route);
        }
    }
    std::vector<std::uint32_t> listed = s.free_indices;
    std::ranges::sort(listed);
    std::ranges::sort(routes);
    const auto flags = std::span(s.bodies.flags).first(s.bodies.count);
    const auto removed = static_cast<std::size_t>(
        std::ranges::count_if(flags, [](std::int32_t f) { return (f & body_flag::removed) != 0; }));
    return listed == free && std::ranges::adjacent_find(routes) == routes.end() &&
           flags.size() - removed == s.orders.size() - free.size() &&
           (removed == 0 || s.grid.needs_sort()) && std::ranges::all_of(groups, [](const auto& g) {
               return g.second.second + 1 == g.second.first;
           });
}

void load_agents(WorldState& s, ByteReader& in) {
    s.bodies.load(in);
    s.grid.load(in, s.bodies.count);
    in.read_array(s.orders);
    in.read_array(s.free_indices);
    s.gathering_of.resize(s.orders.size(), no_gathering);
    for (std::uint32_t index = 0; in.ok() && index < s.orders.size(); ++index) {
        if (in.require(is_sane(s, index), "an agent is invalid") &&
            s.orders[index].kind == OrderKind::route) {
            WaypointRoute& route = s.waypoint_routes[index];
            in.read_array(route.waypoints);
            route.next = in.read<std::uint32_t>();
            route.loops = in.read<std::uint8_t>() != 0;
            in.require(route.next < route.waypoints.size() &&
                           std::ranges::all_of(route.waypoints, [](Place p) { return is_sane(p); }),
                       "a route is invalid");
        }
    }
    if (!in.ok() || !in.require(pairs_off(s), "its agents do not add up")) {
        return;
    }
    for (std::uint32_t index = 0; index < s.orders.size(); ++index) {
        if (s.orders[index].has(order_flag::alive)) {
            enrol(s, index);
        }
    }
    for (const auto& [group, members] : s.groups) {
        in.require(
            std::ranges::all_of(members, [&s](AgentId id) { return DirectorContext{s}.alive(id); }),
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
    for (std::size_t director = 0; in.ok() && director < director_count; ++director) {
        s->directors[director] = old.directors[director]->load(in, DirectorContext{*s});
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
