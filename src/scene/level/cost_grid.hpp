// What every kind of grid file is read into, and the reader of each kind.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <utility>
#include <vector>

#include "muster/level_file.hpp"

namespace muster {

struct CostGrid {
    /// Open ground. A size past the limit is refused before anything is allocated.
    CostGrid(std::int64_t columns, std::int64_t rows);

    [[nodiscard]] std::uint8_t* row(std::int64_t y) { return costs.data() + y * width; }
    [[nodiscard]] Terrain terrain(float cell_size) const;

    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> costs;
};

void check_grid_size(std::int64_t columns, std::int64_t rows);

/// The columns and rows that `read_rows` would find.
std::pair<std::int64_t, std::int64_t> measure_rows(std::string_view text);
/// Rows of '#', '.' and digits, which start on line `first_line` of their file.
CostGrid read_rows(std::string_view text, std::size_t first_line);
CostGrid read_moving_ai(std::string_view text);
CostGrid read_png(std::string_view bytes, int grey_cost);
/// External tilesets are looked for from `folder`.
CostGrid read_tiled(std::string text, const std::filesystem::path& folder,
                    const TerrainFileOptions& options);
/// Any of the last three, by the file's extension.
CostGrid read_grid_file(const std::filesystem::path& path, const TerrainFileOptions& options);

}  // namespace muster
