// The few nodes on a tile's border by which ways cross it, and the costs between them.
#pragma once

#include "grid/fields/flood.hpp"

namespace muster::grid {

/// From one tile to the next. Neighbours share a line of nodes, so every step lies within a tile.
inline constexpr int tile_pitch = 32;
inline constexpr int tile_side = tile_pitch + 1;

/// Sides are numbered east, south, west, north.
constexpr Cell across_side(int side) {
    return steps[2 * side];
}

/// A bit for each node of a tile, a row in a word. The first row and the last two are a rim.
using TileBits = std::array<std::uint64_t, tile_side + 3>;

/// `node` counts from the tile's first, and may lie just outside the tile.
constexpr bool has_bit(const TileBits& bits, Cell node) {
    return (bits[node.y + 1] >> (node.x + 1) & 1U) != 0;
}
constexpr void set_bit(TileBits& bits, Cell node) {
    bits[node.y + 1] |= std::uint64_t{1} << (node.x + 1);
}

struct TileLinks {
    /// Costs are rounded up to this, and are never 0.
    static constexpr Cost grain = straight_cost >> 8;
    static constexpr std::uint32_t none = ~std::uint32_t{0};

    /// From the tile's first node, side by side. Both tiles at a side list its portals alike.
    std::vector<Cell> portals;
    std::array<int, 5> side_starts{};
    std::vector<std::uint32_t> grains;  ///< A row for each portal, of the costs to it.
    std::uint64_t hash = 0;             ///< See tile_hash.
    /// For each side, a bit for each of the few portals that a long way needs on even ground.
    std::array<std::uint64_t, 4> majors{};
    /// For each portal. No way within the tile joins two regions, in either direction.
    std::vector<std::uint8_t> regions;
    /// What all its open nodes cost, if they are alike and have no current; else 0.
    PackedCell even_cost = 0;
    TileBits open{};

    [[nodiscard]] int count() const { return side_starts[4]; }
    /// Within the tile; `no_way` from a portal to itself too.
    [[nodiscard]] Cost cost(int from, int to) const {
        const std::uint32_t value = grains[to * count() + from];
        return value == none ? no_way : value * grain;
    }
};

/// Names all that a tile's links depend on. `sides` has a bit for each side with a neighbour.
std::uint64_t tile_hash(const Patch& tile, unsigned sides);

/// Overwrites the tile's costs, and adds its work in cells to `spent`.
TileLinks link_tile(Patch& tile, unsigned sides, Flood& flood, std::int64_t& spent);

}  // namespace muster::grid
