// Goes ahead of a formation, along the one route that its members share, and lays the trail.
#pragma once

#include "level/navigator.hpp"
#include "world/formations/trail.hpp"

namespace muster {

struct Scout {
    /// Why the trail ends.
    enum class End : std::uint8_t {
        goal,
        short_of_goal,
        turn_about,  ///< At a waypoint, after which the way leads back.
        link,
    };
    struct Errand {
        Navigator& navigator;
        const Walls& walls;  ///< The sky, if all fly.
        Walker walker;       ///< The widest.
        std::span<const Place> waypoints;
    };

    Place at = {};
    Place link_exit = {};
    Place routed_goal = {};  ///< Where it is bound. The game may have moved the waypoint since.
    RouteId route = no_route;
    std::uint32_t waypoint = 0;
    float head_start = 0;  ///< Metres that it goes before the trail begins.
    bool is_fresh = true;  ///< It has not moved since the last waypoint.
    End end = End::goal;

    /// Lays points until one is ready at `depth`. Returns false if it has to wait for its route.
    bool lay(const Errand& errand, Trail& trail, float depth);
    void close(Navigator& navigator);

private:
    Guidance ask_the_way(const Errand& errand);
    /// Returns whether the trail goes on.
    bool pass_waypoint(const Errand& errand, const Guidance& way);
};

}  // namespace muster
