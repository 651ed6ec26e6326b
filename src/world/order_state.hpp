// What an agent has been told to do, and how that is going. It is read a few times a second, so it
// stays put at the agent's index while the body moves between slots.
#pragma once

#include <bit>
#include <cstdint>

#include "core/random.hpp"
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

/// See Bodies::stream.
inline std::int32_t stream_to(Place goal) {
    return static_cast<std::int32_t>(scramble(std::bit_cast<std::uint64_t>(goal.ground + Vec2{})) |
                                     1);
}

/// Saved games hold these numbers.
enum class OrderKind : std::uint8_t {
    idle,  ///< The goal is its place, or where the game has placed an external one.
    go,
    route,  ///< The goal is the current waypoint.
    drive,  ///< The goal's `ground` is the wished velocity.
    track,  ///< A director keeps moving the goal.
    hold,   ///< The goal is where it was aiming, or else where it stands.
};

constexpr bool stays_put(OrderKind kind) {
    return kind == OrderKind::idle || kind == OrderKind::hold;
}

/// Where an agent is in carrying out its order. Its status follows from this.
enum class Phase : std::uint8_t {
    travelling,
    arriving,  ///< It is near its goal or in its gathering, and looks for a place to stand.
    settled,
    making_way,  ///< It waits: for traffic that pushed it from its place, or for room in range.
    returning,   ///< It has been at its goal, and is on its way back.
    pursuing,    ///< It follows a goal that moves, and so never arrives.
    stopping,    ///< Idle; its place is wherever it comes to rest.
};

/// From thinking, which runs in parallel, to the serial stage after it.
namespace request {
inline constexpr std::uint32_t event = 1 << 0;
inline constexpr std::uint32_t approach = 1 << 1;
inline constexpr std::uint32_t route = 1 << 2;
inline constexpr std::uint32_t replan = 1 << 3;
inline constexpr std::uint32_t no_route = 1 << 4;
inline constexpr std::uint32_t no_old_route = 1 << 5;  ///< It has swapped its two routes.
inline constexpr std::uint32_t waypoint = 1 << 6;
inline constexpr std::uint32_t landing = 1 << 7;
inline constexpr std::uint32_t way_round_blockers = 1 << 8;
inline constexpr std::uint32_t way_round_jam = 1 << 9;
inline constexpr std::uint32_t lay_by = 1 << 10;
inline constexpr std::uint32_t no_detour = 1 << 11;
inline constexpr std::uint32_t reach = 1 << 12;
inline constexpr std::uint32_t rest = 1 << 13;
inline constexpr std::uint32_t turn = 1 << 14;  ///< To go back to its place.
inline constexpr std::uint32_t stance = 1 << 15;
inline constexpr std::uint32_t manoeuvre = 1 << 16;
inline constexpr std::uint32_t link = 1 << 17;
}  // namespace request

/// How an agent is getting on toward one goal. Times are in seconds.
struct Progress {
    static constexpr float no_best = 1e30f;

    float best = no_best;             ///< The least way that it has had left.
    float stalled = 0;                ///< Since `best` fell.
    float slow = 0;                   ///< For which it has hardly advanced.
    float blocked = 0;                ///< The same, while it had right of way.
    float waiting = 0;                ///< Left of letting others go first.
    std::uint16_t deferrals = 0;      ///< Since `best` fell.
    std::uint16_t vain_searches = 0;  ///< For a detour.
};

/// What follows from an order, and can be worked out again.
struct GuidanceState {
    RouteId route = no_route;
    RouteId next_route = no_route;  ///< It replaces `route` as soon as it has an answer.
    RouteId detour = no_route;      ///< In WorldState::detours.
    std::uint32_t thought_at = 0;   ///< WorldState::clock, wrapped.
    Progress progress = {};
    /// Metres that the game has moved the goal, since that last made the agent begin again.
    float goal_drift = 0;
    float within = 0;  ///< Metres short of the goal, at which it stops.
    /// The length of the way within which it may rest, where the ground nearer in is full.
    float reach = 0;
    float waited = 0;  ///< Seconds since it asked for a route, while it has none to follow.
    Membership membership = {};
    Phase phase = Phase::settled;
    std::uint8_t stops = 1;      ///< Whether it slows to rest on its goal.
    std::uint16_t setbacks = 0;  ///< How often it has been pushed far off its goal of late.
    std::int8_t side = 0;  ///< 1 or -1 while it walks round those who are in range; see Outline.
    std::uint8_t outgrown = 0;  ///< Its route is for another size or movement class.

    [[nodiscard]] bool has_any_route() const {
        return route != no_route || next_route != no_route || detour != no_route;
    }
};

struct OrderState {
    static constexpr std::uint8_t no_director = 0xff;

    Place goal;
    /// The goal that the last route was opened for; on an off-mesh link, where the link ends.
    Place routed_goal;
    std::uint32_t generation = 0;
    std::uint32_t slot = 0;
    std::uint32_t layers = 0;  ///< Kept here too, as the body has none while on a link.
    Group group = {};
    std::uint32_t member_at = 0;  ///< Its place in its group's list.
    OrderKind kind = OrderKind::idle;
    Status status = Status::idle;
    std::uint8_t director = no_director;
    std::int8_t priority = 0;
    bool alive = false;
    bool faced_by_order = false;
    std::uint32_t requests = 0;  ///< None between steps.
    GuidanceState guidance = {};

    [[nodiscard]] bool has_asked(std::uint32_t wanted) const { return (requests & wanted) != 0; }
    void ask(std::uint32_t wanted, bool needed = true) { requests |= needed ? wanted : 0; }
};

}  // namespace muster
