// Steering as shapes.
#pragma once

#include "steering/engine.hpp"

namespace muster::steering {

/// Puts the points of a plane or a volume into a picture.
class Projection {
public:
    /// For a plane.
    Projection() = default;
    /// For a volume.
    explicit Projection(const FlockView& view);

    Vec2 operator()(Vec3 point) const { return {dot(point, right_), dot(point, down_)}; }
    [[nodiscard]] float depth(Vec3 point) const { return dot(point, cross(right_, down_)); }

private:
    Vec3 right_{1, 0, 0};
    Vec3 down_{0, 1, 0};
};

void draw_obstacle(DrawList& list, const Obstacle& obstacle, const Projection& project);
/// An arrow for each behaviour of the steered agent at `at`, coloured by its place in the list.
void draw_forces(DrawList& list, const Engine& engine, std::uint32_t at, Vec3 position,
                 const Projection& project);
void draw_flock(DrawList& list, const Engine& engine, const FlockView& view);

}  // namespace muster::steering
