// What is inside a Terrain.
#pragma once

#include "grid/fields/field.hpp"
#include "grid/routing/long_paths.hpp"
#include "muster/flow_field.hpp"

namespace muster {

struct Terrain::State {
    grid::Grid grid;
    FieldSettings settings;
    mutable grid::LongPaths long_paths = {};
};

struct TerrainAccess {
    static const grid::Grid& grid(const Terrain& terrain) { return terrain.state_->grid; }
    static Terrain make(grid::Grid grid, const FieldSettings& settings) {
        return Terrain(Terrain::State{std::move(grid), settings});
    }
};

namespace grid {

Result<> check_area(const Grid& grid, CellRect area);
Result<> check_field_def(const Grid& grid, const FieldDef& def);
/// The search class of a class at its own radius.
SearchClass class_at_own_radius(const Grid& grid, std::uint8_t movement_class);

}  // namespace grid
}  // namespace muster
