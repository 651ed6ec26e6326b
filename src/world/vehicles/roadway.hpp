// Where one car can drive: clear of walls, and of any bodies that it has been told of.
#pragma once

#include <optional>
#include <vector>

#include "crowd/crowd_step.hpp"
#include "world/vehicles/curves.hpp"

namespace muster {

class Roadway {
public:
    struct Body {
        Vec2 at;
        float reach = 0;  ///< Its radius and the car's.
    };
    struct Stop {
        Place at;
        Vec2 facing;

        [[nodiscard]] Pose pose() const { return {at.ground, facing}; }
    };

    /// It keeps some room from walls, except where it starts and at `end`.
    Roadway(const CrowdStep& step, std::size_t slot, Vec2 end, std::span<const Body> bodies = {});

    [[nodiscard]] Stop start() const { return start_; }
    [[nodiscard]] float radius() const { return walker_.radius; }
    [[nodiscard]] float turn_radius() const { return turn_radius_; }
    [[nodiscard]] bool is_floor_of(Place at, Place other) const {
        return std::abs(at.height - other.height) < headroom_;
    }
    /// Whether a thin body could go straight from one place to another.
    [[nodiscard]] bool sees(Place from, Place to) const;

    /// Takes `stop` along as much of the arc as is clear, and returns that much.
    Arc drive(Stop& stop, Arc arc) const;
    bool drive_all(Stop& stop, std::span<const Arc> arcs) const;

private:
    [[nodiscard]] bool is_clear(Place from, Place to) const;

    const Walls& walls_;
    Walker walker_;
    float turn_radius_;
    float headroom_;
    Stop start_;
    Vec2 end_;
    std::span<const Body> bodies_;
};

}  // namespace muster
