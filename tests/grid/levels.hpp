// Levels for the tests, and slow, plain answers to compare with.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>
#include <vector>

#include "core/random.hpp"
#include "muster/terrain.hpp"

namespace muster::test {

/// Rows of '#' wall, '.' ground and '1' to '9' cost.
inline Terrain sketch(std::initializer_list<std::string_view> rows, float cell_size = 1) {
    std::vector<std::uint8_t> costs;
    for (const std::string_view row : rows) {
        for (const char cell : row) {
            costs.push_back(cell == '#' ? 0 : cell == '.' ? 1 : cell - '0');
        }
    }
    return *Terrain::create(static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size()),
                            costs, cell_size);
}

inline Cell random_cell(Random& random, const Terrain& terrain) {
    return {random.below(terrain.width()), random.below(terrain.height())};
}

inline CellRect random_rect(Random& random, const Terrain& terrain, int longest) {
    const Cell first = random_cell(random, terrain);
    return {first.x, first.y, std::min(first.x + 1 + random.below(longest), terrain.width()),
            std::min(first.y + 1 + random.below(longest), terrain.height())};
}

enum class Features { walls, costs, currents };

/// Builds or clears a wall, or lays down one of the features up to `features`.
inline void random_edit(Random& random, Terrain& terrain, Features features, int longest) {
    const CellRect area = random_rect(random, terrain, longest);
    const int kind = random.below(4 + static_cast<int>(features));
    if (kind == 5) {
        const Current current{static_cast<Compass>(random.below(8)),
                              static_cast<std::uint8_t>(random.below(4))};
        terrain.set_current(area, current);
    } else {
        terrain.set_cost(area, kind == 4 ? 2 + random.below(8) : kind == 3 ? 1 : Terrain::wall);
    }
}

/// About a fifth of it is wall, in blocks of up to `longest` cells a side.
inline Terrain random_level(Random& random, int width, int height, Features features,
                            int longest = 6, float cell_size = 1) {
    Terrain terrain = *Terrain::create(width, height, cell_size);
    for (int edit = 0; edit < 3 * width * height / (2 * (longest + 1) * (longest + 1)); ++edit) {
        random_edit(random, terrain, features, longest);
    }
    return terrain;
}

/// The distance to the nearest wall, up to `range`, from a look at every cell that near.
inline float wall_distance(const Terrain& terrain, Vec2 point, float range) {
    const Cell first = terrain.cell_at(point - Vec2{range, range});
    const Cell last = terrain.cell_at(point + Vec2{range, range});
    const float half = terrain.cell_size() / 2;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            if (terrain.cost({x, y}) == Terrain::wall) {
                const Vec2 offset = terrain.centre({x, y}) - point;
                range = std::min(range, length(Vec2{std::max(std::abs(offset.x) - half, 0.0f),
                                                    std::max(std::abs(offset.y) - half, 0.0f)}));
            }
        }
    }
    return range;
}

/// A place where a disc is clear of the walls, or any place if there seems to be none.
inline Vec2 random_place(Random& random, const Terrain& terrain, float radius) {
    Vec2 point;
    for (int attempt = 0; attempt < 1000 && wall_distance(terrain, point, radius) < radius;
         ++attempt) {
        point = {random.between(0, terrain.bounds().max.x),
                 random.between(0, terrain.bounds().max.y)};
    }
    return point;
}

inline Vec2 random_heading(Random& random) {
    return unit(Vec2{random.between(-1, 1), random.between(-1, 1)}, {1, 0});
}

}  // namespace muster::test
