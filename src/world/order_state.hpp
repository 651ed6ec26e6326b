// What an agent has been told to do, and how that is going. It is read a few times a second, so it
// stays put at the agent's index while the body moves between slots.
#pragma once

#include <cstdint>

#include "level/navigator.hpp"
#include "muster/agent.hpp"
#include "world/guidance/gatherings.hpp"

namespace muster {

inline constexpr float at_the_point = 0.05f;  ///< Metres; this near to its goal, it has arrived.
/// A goal may move by this share of the way to it, and still be reached by the same route.
inline constexpr float goal_slack = 0.15f;

inline float separation(Place a, Place b) {
    return length(a.ground - b.ground) + std::abs(a.height - b.height);
}

/// Saved games hold these numbers.
enum class OrderKind : std::uint8_t {
    hold,  ///< Idle; the goal is its place, or where the game has placed an external one.
    go,
    route,  ///< The goal is the current waypoint.
    drive,  ///< The goal's `ground` is the wished velocity.
    track,  ///< A director keeps moving the goal.
};

namespace order_flag {
inline constexpr std::uint16_t alive = 1 << 0;
inline constexpr std::uint16_t resting = 1 << 1;  ///< It has stopped trying to get any nearer.
inline constexpr std::uint16_t reached =
    1 << 2;  ///< It has been at its goal, and may have been pushed off.
inline constexpr std::uint16_t adrift = 1 << 3;  ///< Idle; its place is wherever it comes to rest.
inline constexpr std::uint16_t stops = 1 << 4;   ///< It slows to rest on its goal.
inline constexpr std::uint16_t faced_by_order = 1 << 5;
inline constexpr std::uint16_t has_rested = 1 << 6;  ///< At this goal.
// Requests from thinking, which runs in parallel, to the serial pass after it.
inline constexpr std::uint16_t has_new_route = 1 << 7;
inline constexpr std::uint16_t wants_route = 1 << 8;
inline constexpr std::uint16_t wants_replan = 1 << 9;
inline constexpr std::uint16_t wants_no_route = 1 << 10;
inline constexpr std::uint16_t wants_waypoint = 1 << 11;
inline constexpr std::uint16_t wants_to_land = 1 << 12;
inline constexpr std::uint16_t has_event = 1 << 13;
inline constexpr std::uint16_t has_approached = 1 << 14;
inline constexpr std::uint16_t wants_detour = 1 << 15;
inline constexpr std::uint16_t requests = 0xff80;
}  // namespace order_flag

struct OrderState {
    static constexpr std::uint8_t no_director = 0xff;
    static constexpr float no_best = 1e30f;

    Place goal;
    /// The goal that the last route was opened for; on an off-mesh link, where the link ends.
    Place routed_goal;
    std::uint32_t generation = 0;
    std::uint32_t slot = 0;
    RouteId route = no_route;
    RouteId next_route = no_route;  ///< It replaces `route` as soon as it has an answer.
    std::uint32_t layers = 0;       ///< Kept here too, as the body has none while on a link.
    Group group = {};
    std::uint32_t member_at = 0;   ///< Its place in its group's list.
    std::uint32_t thought_at = 0;  ///< WorldState::clock, wrapped.
    Approach approach = {};
    std::uint16_t ticket = 0;  ///< From Gathering::next_ticket; it decides its spot.

    Vec2 goal_drift = {};  ///< How far the game has moved the goal since progress was forgotten.
    float best = no_best;  ///< The least way that it has had left.
    // Seconds.
    float stalled = 0;    ///< Since `best` fell.
    float slow = 0;       ///< For which it has hardly advanced.
    float blocked = 0;    ///< The same, while it had right of way.
    float deferring = 0;  ///< Left of letting others go first.
    float waiting = 0;    ///< Left before it goes back to its place.
    float lingered = 0;   ///< Spent held off by those who stand round its goal.

    std::uint16_t flags = 0;
    OrderKind kind = OrderKind::hold;
    Status status = Status::idle;
    std::uint8_t director = no_director;
    std::int8_t priority = 0;
    std::uint8_t retries = 0;        ///< At a spot that it came to rest short of.
    std::uint8_t deferrals = 0;      ///< Since `best` fell.
    std::uint8_t vain_searches = 0;  ///< For a detour.

    [[nodiscard]] bool has(std::uint16_t flag) const { return (flags & flag) != 0; }
    void set(std::uint16_t flag, bool on) {
        flags = static_cast<std::uint16_t>(on ? flags | flag : flags & ~flag);
    }
    [[nodiscard]] bool has_any_route() const { return route != no_route || next_route != no_route; }
    void forget_progress() {
        goal_drift = {};
        best = no_best;
        stalled = slow = blocked = deferring = waiting = lingered = 0;
        vain_searches = retries = deferrals = 0;
    }
};

}  // namespace muster
