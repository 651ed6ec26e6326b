// The next stretch of a field's best way. Lengths are in cells.
#pragma once

#include "grid/fields/field.hpp"
#include "grid/routing/way.hpp"

namespace muster::grid {

struct Trace {
    /// How far a field is followed ahead, in hops: a node near walls, and many on even ground.
    static constexpr int look_ahead = 24;

    /// The start and the turns, with room for one more.
    std::array<Corner, look_ahead + 2> corners;
    std::size_t count = 0;
    bool finished = false;  ///< The last corner is a goal.
};

/// `start` has a cost. The corners' `remaining` is the field's cost plus `beyond`; without `beyond`
/// it is left at 0, which spares reading the field.
Trace trace(const Field& field, Cell start, std::optional<float> beyond);

}  // namespace muster::grid
