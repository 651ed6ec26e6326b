// What is inside a Terrain.
#pragma once

#include "muster/flow_field.hpp"
#include "nav/field.hpp"

namespace muster {

struct Terrain::State {
    nav::Grid grid;
    FieldSettings settings;
};

struct TerrainAccess {
    static const nav::Grid& grid(const Terrain& terrain) { return terrain.state_->grid; }
    static Terrain make(nav::Grid grid, const FieldSettings& settings) {
        return Terrain(Terrain::State{std::move(grid), settings});
    }
};

namespace nav {

Result<> check_area(const Grid& grid, CellRect area);
Result<> check_field_def(const Grid& grid, const FieldDef& def);
/// The gait of a class at its own radius.
Gait class_gait(const Grid& grid, std::uint8_t movement_class);

}  // namespace nav
}  // namespace muster
