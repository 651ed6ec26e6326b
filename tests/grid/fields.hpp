// Helpers for the tests of flow fields.
#pragma once

#include "grid/levels.hpp"
#include "muster/field_cache.hpp"

namespace muster::test {

inline Terrain tiled(Terrain terrain, int cells_per_step = 200'000) {
    terrain.set_field_settings({.cells_per_step = cells_per_step, .whole_field_cells = 0});
    return terrain;
}

/// Updates the cache until it has caught up.
inline FlowField settled(FieldCache& cache, const Terrain& terrain, const FieldDef& def) {
    do {
        cache.request(def);
        cache.update(terrain);
    } while (cache.stats().lagging > 0);
    return cache.request(def)->value();
}

inline FlowField cached(const Terrain& terrain, const FieldDef& def) {
    FieldCache cache(terrain);
    return settled(cache, terrain, def);
}

template <class Visit>
void for_all_cells(const Terrain& terrain, Visit visit) {
    for (int y = 0; y < terrain.height(); ++y) {
        for (int x = 0; x < terrain.width(); ++x) {
            visit(Cell{x, y});
        }
    }
}

inline int differences(const Terrain& terrain, const FlowField& a, const FlowField& b) {
    int count = 0;
    for_all_cells(terrain, [&](Cell cell) {
        count +=
            a.integration(cell) != b.integration(cell) || a.direction(cell) != b.direction(cell)
                ? 1
                : 0;
    });
    return count;
}

inline Cell random_open_cell(Random& random, const Terrain& terrain) {
    return terrain.cell_at(random_place(random, terrain, 1.6f * terrain.cell_size()));
}

}  // namespace muster::test
