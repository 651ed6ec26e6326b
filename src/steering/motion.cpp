#include "steering/motion.hpp"

#include <algorithm>

#include "core/check_limits.hpp"
#include "core/float_mode.hpp"
#include "core/trig.hpp"

namespace muster {
namespace steering {
namespace {

/// Metres a second. Anything slower that is still slowing has stopped.
constexpr float rest_speed = 1e-4f;

/// Turns toward `wanted` as far as the limit allows, and returns the part of it that lies ahead.
Vec3 turn_toward(Vehicle& vehicle, Vec3 wanted, float max_angle) {
    const Vec3 aside = across(wanted, vehicle.forward);
    if (angle_of({dot(wanted, vehicle.forward), length(aside)}) <= max_angle) {
        point_along(vehicle, unit(wanted, vehicle.forward));
        return wanted;
    }
    // Straight behind, what is left of `aside` is rounding noise.
    const bool behind =
        dot(aside, aside) < 1e-8f * dot(wanted, wanted) && dot(wanted, vehicle.forward) < 0;
    point_along(vehicle,
                unit(turned(vehicle.forward, behind ? vehicle.side() : unit(aside), max_angle)));
    return vehicle.forward * std::max(0.0f, dot(wanted, vehicle.forward));
}

}  // namespace

float mean_decay(float x) {
    return x < 0.25f ? 1 - x * (0.5f - x * (1.0f / 6 - x * (1.0f / 24))) : (1 - decay(x)) / x;
}

Vec3 turned(Vec3 from, Vec3 aside, float angle) {
    const Vec2 turn = direction_of(angle);
    return from * turn.x + aside * turn.y;
}

void point_along(Vehicle& vehicle, Vec3 forward) {
    if (dot(vehicle.up, forward) != 0) {
        const Vec3 up = across(vehicle.up, forward);
        vehicle.up = unit(dot(up, up) > 1e-4f ? up : cross(forward, vehicle.side()));
    }
    vehicle.forward = forward;
}

Vec3 advance(Vehicle& vehicle, const Push& push, const MotionLimits& limits, float dt) {
    const Vec3 before = vehicle.velocity;
    const Vec3 accel =
        truncate((push.drive - before * push.drag) * mean_decay(push.drag * dt), limits.accel);
    Vec3 after = truncate(before + accel * dt, limits.speed);
    const float speed_squared = dot(after, after);
    if (speed_squared < rest_speed * rest_speed && speed_squared < dot(before, before)) {
        after = {};
    } else if (limits.turn_rate > 0) {
        after = turn_toward(vehicle, after, limits.turn_rate * dt);
    } else {
        point_along(vehicle, unit(after, vehicle.forward));
    }
    vehicle.velocity = after;
    vehicle.position += (truncate(before, limits.speed) + after) * (0.5f * dt);
    return accel;
}

Result<> check_velocity(Vec3 velocity) {
    return check_range("the speed", length(velocity), 0, limits::speed);
}

}  // namespace steering

Vec3 Vehicle::side() const {
    return cross(up, forward);
}

Vec3 Vehicle::direction_to_local(Vec3 direction) const {
    return {dot(direction, forward), dot(direction, side()), dot(direction, up)};
}

Vec3 Vehicle::direction_to_world(Vec3 local) const {
    return forward * local.x + side() * local.y + up * local.z;
}

Vec3 Vehicle::point_to_local(Vec3 point) const {
    return direction_to_local(point - position);
}

Vec3 Vehicle::point_to_world(Vec3 local) const {
    return position + direction_to_world(local);
}

Result<> Vehicle::apply(Vec3 force, const VehicleSettings& settings, float dt) {
    const FloatMode mode;
    MUSTER_TRY(check_range("the force", length(force), 0, 1e15));
    MUSTER_TRY(validate(settings));
    MUSTER_TRY(check_step(dt));
    steering::advance(*this, {force / settings.mass},
                      {settings.max_speed, settings.max_force / settings.mass, settings.turn_rate},
                      dt);
    return {};
}

}  // namespace muster
