// Trigonometry from the four basic operations alone, because the C library's differs by platform.
#pragma once

#include <array>

#include "muster/math.hpp"

namespace muster {

/// (cos, sin) of `angle`, to about 1e-7.
Vec2 direction_of(float angle);

/// The angle of `v` from +x, from -pi to pi, like atan2(v.y, v.x); 0 for the zero vector.
float angle_of(Vec2 v);

/// The same angle, from -pi to pi.
float wrap_angle(float angle);

/// e to the power of -x, for x >= 0: what is left after decay at any step length.
float decay(float x);

/// Eight even directions, from +x toward +y.
inline constexpr std::array<Vec2, 8> compass = [] {
    constexpr float d = 0.70710678f;
    return std::array<Vec2, 8>{
        {{1, 0}, {d, d}, {0, 1}, {-d, d}, {-1, 0}, {-d, -d}, {0, -1}, {d, -d}}};
}();

/// `v` turned by the angle whose (cos, sin) is `turn`.
constexpr Vec2 rotate(Vec2 v, Vec2 turn) {
    return v * turn.x + perp(v) * turn.y;
}

/// The angle by which `from` has to be turned to point along `to`, from -pi to pi.
inline float angle_between(Vec2 from, Vec2 to) {
    return angle_of({dot(from, to), cross(from, to)});
}

constexpr float degrees(float count) {
    return count * (pi / 180);
}

}  // namespace muster
