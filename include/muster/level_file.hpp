// Grid levels from the files that people have. Part of the scene library, muster::scene.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

#include "muster/error.hpp"
#include "muster/terrain.hpp"

namespace muster {

namespace limits {
inline constexpr std::size_t level_bytes = 256 << 20;  ///< A level file, or all its tilesets.
inline constexpr std::size_t xml_items = 5'000'000;    ///< Tags and attributes in one file.
inline constexpr std::size_t tilesets = 4'096;         ///< In one Tiled map.
inline constexpr std::size_t layer_cells = 256 << 20;  ///< In the layers of a map that are read.
}  // namespace limits

struct TerrainFileOptions {
    float cell_size = 1;  ///< Metres.
    /// Tiled: the tile layer whose tiles are walls. Empty means the first.
    std::string layer = {};
    /// Tiled: a tile with this property, in any layer, is ground of that cost.
    std::string cost_property = "cost";
    /// PNG: what the darkest ground, mid grey, costs. White costs 1, and darker pixels are walls.
    int grey_cost = 1;
};

/// Reads a Moving AI `.map`, a Tiled `.tmx` or a `.png`, by its extension in any letter case.
Result<Terrain> load_terrain(const std::filesystem::path& path,
                             const TerrainFileOptions& options = {});

}  // namespace muster
