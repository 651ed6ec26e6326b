// The way round those who stand between an agent and its zone. Grown by the agent's radius their
// bodies merge, and the outline of that shape leads to the nearest free place on either side.
#pragma once

#include <optional>

#include "world/guidance/occupancy.hpp"
#include "world/guidance/zone.hpp"

namespace muster {

class Outline {
public:
    struct Blocker {
        std::uint32_t slot = 0;
        float distance = 0;  ///< That the agent can walk before it meets this one.
    };
    struct Way {
        Place aim;
        float length = 0;
        bool ends_at_aim = false;
    };

    Outline(const WorldState& state, const CrowdStep& step, std::size_t slot, const Zone& zone);

    /// The first who stands on the line to `entry`, if it is one of those who crowd the zone.
    [[nodiscard]] std::optional<Blocker> find_blocker(Place entry) const;
    /// Follows the outline from there, anticlockwise if `side` is 1 and clockwise if it is -1.
    [[nodiscard]] std::optional<Way> trace(Blocker first, Vec2 heading, float side,
                                           float longest) const;
    /// Whether those in range can make room for one more, by moving up from `entry`.
    [[nodiscard]] bool has_room_behind(Place entry) const;

private:
    /// Where the outline passes from one body to the next.
    struct Notch {
        std::uint32_t slot = 0;
        Vec2 point;
        float turn = 0;  ///< Grows with the angle to it, from 0 to 4 in a whole turn.
    };

    [[nodiscard]] bool stands(std::uint32_t other) const;
    [[nodiscard]] bool is_wanted(std::uint32_t other) const;
    [[nodiscard]] float grown_radius(std::uint32_t other) const;
    [[nodiscard]] std::optional<Notch> next_notch(std::uint32_t body, Vec2 outward,
                                                  float side) const;
    [[nodiscard]] bool has_room_along(Place from, Vec2 heading) const;
    [[nodiscard]] bool can_walk(Place from, Place to) const;

    const WorldState& state_;
    const CrowdStep& step_;
    const Bodies& b_;
    std::size_t slot_;
    Occupancy occupancy_;
    Zone zone_;
    Place at_;
    float radius_;
};

}  // namespace muster
