// What the muster program can be asked to do. A command that fails throws a Failure.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "muster/draw.hpp"
#include "muster/execution.hpp"
#include "muster/level_file.hpp"
#include "muster/navmesh.hpp"

namespace muster::cli {

// An empty path means that the file is not wanted.

struct RunRequest {
    std::string scene;
    std::string trace;
    std::vector<std::string> trace_columns;
    std::string picture;
    std::string gif;
    std::uint32_t layers = draw_layer::usual;
    std::optional<int> size;
    std::optional<double> duration;
    Execution execution;
    bool json = false;
};

struct FieldRequest {
    std::string level;
    TerrainFileOptions file_options;
    Cell goal;
    float radius = 0;
    std::string problems;  ///< A .scen file, in place of the goal.
    std::string picture;
    std::uint32_t layers =
        draw_layer::level | draw_layer::field_integration | draw_layer::field_direction;
    std::optional<int> size;
    bool json = false;
};

struct BakeRequest {
    std::string level;
    std::string output;
    ObjOptions obj_options;
    BakeSettings settings;
    std::optional<Box2> tile;
    Execution execution;
    bool json = false;
};

inline constexpr int usual_picture_size = 1200;

void run(const RunRequest& request);
void field(const FieldRequest& request);
void bake(const BakeRequest& request);

}  // namespace muster::cli
