// The velocity nearest to a wish, under limits of the form dot(velocity, normal) <= bound.
#pragma once

#include <span>

#include "muster/math.hpp"

namespace muster {

struct HalfPlane {
    Vec2 normal;  ///< Unit length.
    float bound = 0;
    float weight = 0;  ///< Of a soft limit, against 1 for the wish.
};

/// Keeps every limit. No bound is negative, so standing still is always an answer, and the result
/// is never faster than the wish.
Vec2 nearest_allowed(Vec2 wish, std::span<const HalfPlane> limits);

/// Least squares over the broken limits, so the result changes smoothly even where they conflict.
Vec2 nearest_compromise(Vec2 wish, std::span<const HalfPlane> limits);

}  // namespace muster
