#include "scene/level/cost_grid.hpp"

#include "muster/limits.hpp"
#include "scene/failure.hpp"
#include "scene/files/input_file.hpp"

namespace muster {

void check_grid_size(std::int64_t columns, std::int64_t rows) {
    if (columns < 1 || rows < 1) {
        refuse("a grid of {} x {} cells is empty", columns, rows);
    }
    if (columns > limits::grid_side || rows > limits::grid_side) {
        refuse(ErrorCode::limit_exceeded,
               "a grid of {} x {} cells is larger than the limit of {} a side", columns, rows,
               limits::grid_side);
    }
}

CostGrid::CostGrid(std::int64_t columns, std::int64_t rows)
    : width(static_cast<int>(columns)), height(static_cast<int>(rows)) {
    check_grid_size(columns, rows);
    costs.assign(columns * rows, 1);
}

Terrain CostGrid::terrain(float cell_size) const {
    return must(Terrain::create(width, height, costs, cell_size));
}

CostGrid read_grid_file(const std::filesystem::path& path, const TerrainFileOptions& options) {
    return within(path.string(), [&] {
        const std::string kind = extension_of(path);
        const auto bytes = [&] { return read_file(path, limits::level_bytes); };
        if (kind != ".tmx" && !options.layer.empty()) {
            refuse(ErrorCode::invalid_argument, "only a Tiled map has a layer to choose");
        }
        if (kind == ".map") {
            return read_moving_ai(bytes());
        }
        if (kind == ".png") {
            return read_png(bytes(), options.grey_cost);
        }
        if (kind == ".tmx") {
            return read_tiled(bytes(), path.parent_path(), options);
        }
        refuse(ErrorCode::unsupported, "a grid level's extension must be .map, .png or .tmx");
    });
}

Result<Terrain> load_terrain(const std::filesystem::path& path, const TerrainFileOptions& options) {
    return attempt([&] {
        const CostGrid grid = read_grid_file(path, options);
        return within(path.string(), [&] { return grid.terrain(options.cell_size); });
    });
}

}  // namespace muster
