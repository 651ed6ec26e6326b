// A large level out of a small one.
#pragma once

#include <vector>

#include "muster/terrain.hpp"

namespace muster::bench {

/// Copies of a map, parted by streets that join them and keep them out of step with the tiles.
inline Terrain repeated(const Terrain& map, int side) {
    std::vector<std::uint8_t> costs;
    const int pitch = map.width() + 5;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const Cell cell{x % pitch, y % pitch};
            costs.push_back(cell.x < map.width() && cell.y < map.height() ? map.cost(cell) : 1);
        }
    }
    return *Terrain::create(side, side, costs);
}

}  // namespace muster::bench
