#include "world/state.hpp"

namespace muster {
namespace {

void take_next_waypoint(WorldState& state, std::uint32_t index) {
    Itinerary& itinerary = state.itineraries[index];
    const auto count = static_cast<std::uint32_t>(itinerary.waypoints.size());
    itinerary.next = (itinerary.next + 1) % count;
    Mind& mind = state.minds[index];
    set_goal(state, mind, itinerary.waypoints[itinerary.next]);
    mind.set(mind_flag::stops, !itinerary.loops && itinerary.next + 1 == count);
}

void open_route(WorldState& state, std::uint32_t index) {
    Mind& mind = state.minds[index];
    const Seat seat = state.seats[index];
    // Opened before the old one closes, so that a search that both use is kept.
    const RouteId route = state.navigator->open(state.bodies.place(mind.slot), mind.goal,
                                                state.bodies.walker(mind.slot),
                                                seat != no_seat ? state.gatherings[seat].count : 1);
    close_route(state, mind);
    mind.route = route;
    mind.routed_goal = mind.goal;
}

}  // namespace

void serve_requests(WorldState& state, const CrowdStep& step, std::size_t slot,
                    int& detour_budget) {
    const auto index = static_cast<std::uint32_t>(state.bodies.index[slot]);
    Mind& mind = state.minds[index];
    if (mind.has(mind_flag::has_event)) {
        state.events.push_back({state.id_of(index), mind.status});
    }
    if (mind.has(mind_flag::has_approached)) {
        Gathering& gathering = state.gatherings[state.seats[index]];
        mind.ticket = gathering.next_ticket();
        gathering.count_approach(mind.approach, 1);
    }
    if (mind.has(mind_flag::wants_to_land)) {
        try_landing(state, step, slot);
    } else if (mind.has(mind_flag::wants_waypoint)) {
        take_next_waypoint(state, index);
    } else if (mind.has(mind_flag::wants_no_route)) {
        close_route(state, mind);
    } else if (mind.has(mind_flag::wants_route)) {
        open_route(state, index);
    } else if (mind.has(mind_flag::wants_replan)) {
        state.navigator->replan(mind.route, state.bodies.place(slot));
    } else if (mind.has(mind_flag::wants_detour) && detour_budget > 0) {
        try_detour(state, step, slot, detour_budget);
    }
    mind.set(mind_flag::requests, false);
}

}  // namespace muster
