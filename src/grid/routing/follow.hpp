// Following a field or a path from wherever the walker is. Lengths are in cells.
#pragma once

#include "grid/fields/field.hpp"
#include "grid/routing/aim.hpp"

namespace muster::grid {

struct Lead {
    Vec2 aim;
    float remaining = 0;
    bool at_last = false;  ///< `aim` is the end of the way.
};

/// `start` is the walker's entry node, which has a cost. The way ends at `end`, which lies by the
/// field's one goal, or else on whichever goal it leads to.
Lead follow_field(const Field& field, Cell start, const Sight& sight, float radius,
                  std::optional<Vec2> end);

/// The same for a walker on flat ground that goes on toward an earlier aim, if that is far off, in
/// sight, and still on its way. It takes a fraction of the work.
std::optional<Lead> keep_aim(const Field& field, Cell start, const Sight& sight, Vec2 aim,
                             Vec2 end);

/// Moves `next` to the corner that the walker is heading for. None if it has lost sight of the
/// path.
std::optional<Lead> follow_path(std::span<const Corner> path, std::uint32_t& next,
                                const Sight& sight, float radius);

/// For a walker that has lost its path: toward the next corner, as far as the walls allow.
Lead last_resort(std::span<const Corner> path, std::uint32_t next, const Sight& sight);

}  // namespace muster::grid
