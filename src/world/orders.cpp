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

void close_route(WorldState& state, OrderState& order) {
    if (order.route != no_route) {
        state.navigator->close(std::exchange(order.route, no_route));
    }
}

void hold_velocity(Bodies& bodies, std::size_t slot, Vec2 velocity) {
    if (!bodies.has(slot, body_flag::airborne)) {
        bodies.set(slot, body_flag::driven, true);
        bodies.set(slot, body_flag::stopping, false);
        bodies.set_aim(slot, velocity);
    }
}

void set_goal(WorldState& state, OrderState& order, Place goal) {
    close_route(state, order);
    order.goal = goal;
    order.forget_progress();
    order.set(order_flag::resting | order_flag::has_rested, false);
    order.thought_at = static_cast<std::uint32_t>(state.clock);
    state.bodies.think_in[order.slot] = 0;
    state.bodies.set(order.slot, body_flag::crowded_out, false);
    state.bodies.wake(order.slot);
}

void join_gathering(WorldState& state, std::uint32_t index) {
    const OrderState& order = state.orders[index];
    if (order.kind == OrderKind::go || order.kind == OrderKind::route) {
        const Place end = order.kind == OrderKind::go
                              ? order.goal
                              : state.waypoint_routes[index].waypoints.back();
        state.gathering_of[index] =
            state.gatherings.join(end, state.bodies.radius[order.slot], order.approach);
    }
}

void begin_order(WorldState& state, std::uint32_t index, OrderKind kind) {
    OrderState& order = state.orders[index];
    Bodies& b = state.bodies;
    if (order.director != OrderState::no_director) {
        state.directors[std::exchange(order.director, OrderState::no_director)]->release(
            state.id_of(index));
    }
    if (state.gathering_of[index] != no_gathering) {
        state.gatherings.leave(std::exchange(state.gathering_of[index], no_gathering),
                               b.radius[order.slot], std::exchange(order.approach, {}));
    }
    if (order.kind == OrderKind::route) {
        state.waypoint_routes.erase(index);
    }
    if (order.has(order_flag::faced_by_order)) {
        b.set(order.slot, body_flag::holds_facing, false);
    }
    const bool idle = kind == OrderKind::hold;
    order.kind = kind;
    order.status = idle ? Status::idle : Status::moving;
    order.flags = order_flag::alive | order_flag::stops;
    order.set(order_flag::adrift | order_flag::reached, idle);
    b.nudge_x[order.slot] = b.nudge_y[order.slot] = 0;
    b.stream[order.slot] = 0;
    hold_velocity(b, order.slot, {});
    set_goal(state, order, kind == OrderKind::drive ? Place{} : b.place(order.slot));
}

Result<> World::move_to(AgentId id, Place goal) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_walker(id));
    MUSTER_TRY(check_point("goal", goal));
    goal = located(s, goal);
    OrderState& order = s.orders[id.index];
    // Games often repeat an order every frame, which must not undo the progress made.
    if (order.kind != OrderKind::go || order.goal.ground != goal.ground ||
        order.goal.height != goal.height) {
        begin_order(s, id.index, OrderKind::go);
        order.goal = goal;
        join_gathering(s, id.index);
    }
    return {};
}

Result<> World::follow_route(AgentId id, std::span<const Place> waypoints, bool loop) {
    const FloatMode mode;
    WorldState& s = *state_;
    MUSTER_TRY(DirectorContext{s}.check_walker(id));
    if (waypoints.empty() || waypoints.size() > limits::waypoints) {
        return fail(waypoints.empty() ? ErrorCode::invalid_argument : ErrorCode::limit_exceeded,
                    "a route needs 1 to " + number_text(limits::waypoints) + " waypoints");
    }
    WaypointRoute route{.waypoints = {}, .loops = loop && waypoints.size() > 1};
    for (const Place waypoint : waypoints) {
        MUSTER_TRY(check_point("a waypoint", waypoint));
        route.waypoints.push_back(located(s, waypoint));
    }
    begin_order(s, id.index, OrderKind::route);
    s.orders[id.index].goal = route.waypoints[0];
    s.orders[id.index].set(order_flag::stops, waypoints.size() == 1);
    s.waypoint_routes[id.index] = std::move(route);
    join_gathering(s, id.index);
    return {};
}

Result<> World::drive(AgentId id, Vec2 velocity) {
    const FloatMode mode;
    DirectorContext context{*state_};
    MUSTER_TRY(context.check_walker(id));
    MUSTER_TRY(check_point("velocity", velocity));
    const OrderState& order = state_->orders[id.index];
    if (order.kind != OrderKind::drive || order.director != OrderState::no_director) {
        begin_order(*state_, id.index, OrderKind::drive);
    }
    context.drive(id, velocity);
    return {};
}

Result<> World::stop(AgentId id) {
    DirectorContext context{*state_};
    MUSTER_TRY(context.check_walker(id));
    context.dismiss(id);
    return {};
}

}  // namespace muster
