// Giving orders.
#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "muster/limits.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

Place located(const WorldState& state, Place place) {
    return state.navigator->locate({place.ground, place.height});
}

}  // namespace

void close_route(WorldState& state, Mind& mind) {
    if (mind.route != no_route) {
        state.navigator->close(std::exchange(mind.route, no_route));
    }
}

void hold_velocity(Bodies& bodies, std::size_t slot, Vec2 velocity) {
    if (!bodies.has(slot, body_flag::airborne)) {
        bodies.set(slot, body_flag::driven, true);
        bodies.set(slot, body_flag::stopping, false);
        bodies.set_aim(slot, velocity);
    }
}

void set_goal(WorldState& state, Mind& mind, Place goal) {
    close_route(state, mind);
    mind.goal = goal;
    mind.forget_progress();
    mind.set(mind_flag::resting | mind_flag::has_rested, false);
    mind.thought_at = static_cast<std::uint32_t>(state.clock);
    state.bodies.think_in[mind.slot] = 0;
    state.bodies.set(mind.slot, body_flag::crowded_out, false);
    state.bodies.wake(mind.slot);
}

void take_seat(WorldState& state, std::uint32_t index) {
    const Mind& mind = state.minds[index];
    if (mind.order == Order::go || mind.order == Order::route) {
        const Place end =
            mind.order == Order::go ? mind.goal : state.itineraries[index].waypoints.back();
        state.seats[index] =
            state.gatherings.join(end, state.bodies.radius[mind.slot], mind.approach);
    }
}

void begin_order(WorldState& state, std::uint32_t index, Order order) {
    Mind& mind = state.minds[index];
    Bodies& b = state.bodies;
    if (mind.duty != Mind::no_duty) {
        state.directors[std::exchange(mind.duty, Mind::no_duty)]->release(state.id_of(index));
    }
    if (state.seats[index] != no_seat) {
        state.gatherings.leave(std::exchange(state.seats[index], no_seat), b.radius[mind.slot],
                               std::exchange(mind.approach, {}));
    }
    if (mind.order == Order::route) {
        state.itineraries.erase(index);
    }
    if (mind.has(mind_flag::faced_by_order)) {
        b.set(mind.slot, body_flag::holds_facing, false);
    }
    const bool idle = order == Order::hold;
    mind.order = order;
    mind.status = idle ? Status::idle : Status::moving;
    mind.flags = mind_flag::alive | mind_flag::stops;
    mind.set(mind_flag::adrift | mind_flag::reached, idle);
    b.nudge_x[mind.slot] = b.nudge_y[mind.slot] = 0;
    b.stream[mind.slot] = 0;
    hold_velocity(b, mind.slot, {});
    set_goal(state, mind, b.place(mind.slot));
}

Result<> World::move_to(AgentId id, Place goal) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(Troop{s}.check_walker(id));
    MUSTER_TRY(check_point("goal", goal));
    goal = located(s, goal);
    Mind& mind = s.minds[id.index];
    // Games often repeat an order every frame, which must not undo the progress made.
    if (mind.order != Order::go || mind.goal.ground != goal.ground ||
        mind.goal.height != goal.height) {
        begin_order(s, id.index, Order::go);
        mind.goal = goal;
        take_seat(s, id.index);
    }
    return {};
}

Result<> World::follow_route(AgentId id, std::span<const Place> waypoints, bool loop) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(Troop{s}.check_walker(id));
    if (waypoints.empty() || waypoints.size() > limits::waypoints) {
        return fail(waypoints.empty() ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded,
                    "a route needs 1 to " + number_text(limits::waypoints) + " waypoints");
    }
    Itinerary itinerary{.waypoints = {}, .loops = loop && waypoints.size() > 1};
    for (const Place waypoint : waypoints) {
        MUSTER_TRY(check_point("a waypoint", waypoint));
        itinerary.waypoints.push_back(located(s, waypoint));
    }
    begin_order(s, id.index, Order::route);
    s.minds[id.index].goal = itinerary.waypoints[0];
    s.minds[id.index].set(mind_flag::stops, waypoints.size() == 1);
    s.itineraries[id.index] = std::move(itinerary);
    take_seat(s, id.index);
    return {};
}

Result<> World::drive(AgentId id, Vec2 velocity) {
    const FloatMode mode;
    Troop troop{*state_};
    MUSTER_TRY(troop.check_walker(id));
    MUSTER_TRY(check_point("velocity", velocity));
    const Mind& mind = state_->minds[id.index];
    if (mind.order != Order::drive || mind.duty != Mind::no_duty) {
        begin_order(*state_, id.index, Order::drive);
    }
    troop.drive(id, velocity);
    return {};
}

Result<> World::stop(AgentId id) {
    Troop troop{*state_};
    MUSTER_TRY(troop.check_walker(id));
    troop.dismiss(id);
    return {};
}

}  // namespace muster
