// A way round a jam, for a walker on a field. Lengths are in cells.
#pragma once

#include "grid/fields/field.hpp"
#include "grid/routing/node_search.hpp"
#include "grid/routing/way.hpp"
#include "level/navigator.hpp"

namespace muster::grid {

/// A* through the walker's surroundings, with a toll where the crowd is. The field says what is
/// left from anywhere, so the search stays among the ways that are nearly as short as the best.
class DetourSearch {
public:
    /// The corners up to the edge of those surroundings. There are none if no other way
    /// is better, or if it would be longer by more than `allowance`.
    std::span<const Corner> run(const Field& field, Cell from, float radius, float allowance,
                                const Jam& jam);
    /// The nodes that the last search expanded.
    [[nodiscard]] int expanded() const { return search_.expanded(); }

private:
    NodeSearch search_;
    Way way_;
};

}  // namespace muster::grid
