#include "world/state.hpp"

namespace muster {
namespace {

void take_next_waypoint(WorldState& state, std::uint32_t index) {
    WaypointRoute& route = state.waypoint_routes[index];
    const auto count = static_cast<std::uint32_t>(route.waypoints.size());
    route.next = (route.next + 1) % count;
    OrderState& order = state.orders[index];
    close_routes(state, order);
    set_goal(state, order, route.waypoints[route.next]);
    order.set(order_flag::stops, route.is_on_last_leg());
}

void open_route(WorldState& state, std::uint32_t index) {
    OrderState& order = state.orders[index];
    const GatheringId gathering_id = state.gathering_of[index];
    order.next_route = state.navigator->open(
        state.bodies.place(order.slot), order.goal, state.bodies.walker(order.slot),
        gathering_id != no_gathering ? state.gatherings[gathering_id].count : 1);
    order.routed_goal = order.goal;
}

}  // namespace

void serve_requests(WorldState& state, const CrowdStep& step, std::size_t slot,
                    int& detour_budget) {
    const auto index = static_cast<std::uint32_t>(state.bodies.index[slot]);
    OrderState& order = state.orders[index];
    if (order.has(order_flag::has_event)) {
        state.events.push_back({state.id_of(index), order.status});
    }
    if (order.has(order_flag::has_approached)) {
        Gathering& gathering = state.gatherings[state.gathering_of[index]];
        order.ticket = gathering.next_ticket();
        gathering.count_approach(order.approach, 1);
    }
    // Thinking has swapped the two.
    if (order.has(order_flag::has_new_route) && order.next_route != no_route) {
        state.navigator->close(std::exchange(order.next_route, no_route));
    }
    if (order.has(order_flag::wants_to_land)) {
        try_landing(state, step, slot);
    } else if (order.has(order_flag::wants_waypoint)) {
        take_next_waypoint(state, index);
    } else if (order.has(order_flag::wants_no_route)) {
        close_routes(state, order);
    } else if (order.has(order_flag::wants_route)) {
        open_route(state, index);
    } else if (order.has(order_flag::wants_replan)) {
        state.navigator->replan(order.next_route != no_route ? order.next_route : order.route,
                                state.bodies.place(slot));
    } else if (order.has(order_flag::wants_detour) && detour_budget > 0) {
        try_detour(state, step, slot, detour_budget);
    }
    order.set(order_flag::requests, false);
}

}  // namespace muster
