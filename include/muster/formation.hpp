// The shape in which a group marches: see World::march.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "muster/math.hpp"

namespace muster {

namespace limits {
inline constexpr std::size_t formation_members = 10'000;
inline constexpr float formation_spacing = 100;  ///< Radii.
}  // namespace limits

enum class FormationShape : std::uint8_t {
    box,
    line,
    column,
    wedge,
    keep,    ///< The shape that they stand in.
    custom,  ///< Formation::offsets.
};

struct Formation {
    FormationShape shape = FormationShape::box;
    /// At the end. Zero means the way that they came; `keep` then ends as it stood.
    Vec2 facing = {};
    /// Metres across the front of a box, a line, a column or a wedge; 0 leaves it to the shape.
    float width = 0;
    float spacing = 1;  ///< The gap between two bodies, in radii.
    /// For `custom`, one for each member: metres along the facing, and along perp(facing).
    std::span<const Vec2> offsets = {};
    /// None, or one for each member: the lower march in front. Within one, large bodies lead.
    std::span<const std::int32_t> echelons = {};
};

}  // namespace muster
