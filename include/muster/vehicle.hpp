// The body that steering behaviours push around.
#pragma once

#include "muster/math.hpp"
#include "muster/parameters.hpp"

namespace muster {

struct VehicleSettings {
    float mass = 1;        ///< Kilograms.
    float max_force = 12;  ///< Newtons.
    float max_speed = 3;   ///< Metres a second. In a World, each agent's own applies.
    float radius = 0.4f;   ///< Metres. In a World, each agent's own applies.
    /// Radians a second. With a limit the vehicle moves only along `forward`; 0 means no limit.
    float turn_rate = 0;
    /// Seconds. A behaviour that asks for a change of velocity `c` exerts mass × c / response.
    float response = 0.25f;
};

template <>
std::span<const Parameter<VehicleSettings>> parameters<VehicleSettings>();

/// A moving point with a local frame. In 2D, every z is 0 and `up` is +z.
struct Vehicle {
    Vec3 position = {};
    Vec3 velocity = {};
    Vec3 forward = {1, 0, 0};  ///< Unit length.
    Vec3 up = {0, 0, 1};       ///< Unit length, at right angles to `forward`.

    /// In 2D this is perp(forward).
    [[nodiscard]] Vec3 side() const;

    // Local coordinates are (forward, side, up).

    [[nodiscard]] Vec3 direction_to_local(Vec3 direction) const;
    [[nodiscard]] Vec3 direction_to_world(Vec3 local) const;
    [[nodiscard]] Vec3 point_to_local(Vec3 point) const;
    [[nodiscard]] Vec3 point_to_world(Vec3 local) const;

    /// Clips `force`, divides it by the mass, integrates over `dt` seconds and clips the speed.
    /// The frame turns to follow the velocity.
    Result<> apply(Vec3 force, const VehicleSettings& settings, float dt);
};

}  // namespace muster
