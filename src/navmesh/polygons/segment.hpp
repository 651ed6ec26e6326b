// Distances to line segments.
#pragma once

#include <algorithm>

#include "muster/math.hpp"

namespace muster::navmesh {

inline float squared(Vec2 v) {
    return dot(v, v);
}

/// How far from `a` (0) to `b` (1) the point nearest to `point` lies.
inline float nearest_share(Vec2 point, Vec2 a, Vec2 b) {
    const float along = dot(point - a, b - a);
    const float whole = squared(b - a);
    return along <= 0 ? 0 : (along >= whole ? 1 : along / whole);
}

/// From `point` to the segment. Differences come first, which keeps it exact far from the origin.
inline Vec2 offset_to(Vec2 point, Vec2 a, Vec2 b) {
    return (a - point) + (b - a) * nearest_share(point, a, b);
}

/// Whether the segments `p` to `q` and `a` to `b` come within `range` of each other.
inline bool segments_meet(Vec2 p, Vec2 q, Vec2 a, Vec2 b, float range) {
    const bool crossing = cross(q - p, a - p) * cross(q - p, b - p) < 0 &&
                          cross(b - a, p - a) * cross(b - a, q - a) < 0;
    return crossing ||
           std::min({squared(offset_to(p, a, b)), squared(offset_to(q, a, b)),
                     squared(offset_to(a, p, q)), squared(offset_to(b, p, q))}) <= range * range;
}

}  // namespace muster::navmesh
