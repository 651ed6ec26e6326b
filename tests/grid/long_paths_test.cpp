#include <gtest/gtest.h>

#include "grid/fields.hpp"
#include "grid/walk.hpp"

namespace muster::test {
namespace {

/// Of the cells that a way from `from` leads to, by a plain search.
float least_distance(const Terrain& terrain, Cell from, Vec2 goal) {
    const FlowField steps = *FlowField::build(terrain, {{from}});
    std::vector<bool> seen(static_cast<std::size_t>(terrain.width()) * terrain.height());
    float least = 1e9f;
    for (std::vector<Cell> open{from}; !open.empty();) {
        const Cell cell = open.back();
        open.pop_back();
        least = std::min(least, length(terrain.centre(cell) - goal));
        for (const auto& [step, next] : {std::pair{Compass::east, Cell{cell.x + 1, cell.y}},
                                         {Compass::south, {cell.x, cell.y + 1}},
                                         {Compass::west, {cell.x - 1, cell.y}},
                                         {Compass::north, {cell.x, cell.y - 1}}}) {
            if (steps.step_cost(cell, step) && !seen[next.y * terrain.width() + next.x]) {
                seen[next.y * terrain.width() + next.x] = true;
                open.push_back(next);
            }
        }
    }
    return least;
}

/// Thin walls part it into rooms, many of which are shut.
Terrain parted_level(Random& random, Features features) {
    Terrain terrain = random_level(random, 200, 150, features, 9);
    for (int wall = 0; wall < 2; ++wall) {
        const Cell at = random_cell(random, terrain);
        terrain.set_cost({at.x, 0, at.x + 1, 150}, Terrain::wall);
        terrain.set_cost({0, at.y, 200, at.y + 1}, Terrain::wall);
    }
    return terrain;
}

TEST(LongPaths, AreFoundWhereAFieldLeadsAreClearAndAreNearlyTheBest) {
    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        Terrain terrain = random_level(random, 330, 200, Features::walls, 3 + 6 * seed);
        const float radius = seed % 2 == 0 ? 0.4f : 1.4f;
        terrain.set_movement_class(0, {.radius = radius});
        const Cell goal = random_open_cell(random, terrain);
        const FlowField exact = *FlowField::build(terrain, {{goal}});
        double found = 0;
        double best = 0;
        std::vector<Place> corners;
        for (int round = 0; round < 40; ++round) {
            const Cell start = random_open_cell(random, terrain);
            Vec2 at = terrain.centre(start);
            ASSERT_EQ(terrain.find_path(at, terrain.centre(goal), radius, 1e6f, corners),
                      exact.integration(start).has_value())
                << seed;
            best += exact.integration(start).value_or(0);
            for (const Place corner : corners) {
                for (; at != corner.ground; at = length(corner.ground - at) < 0.3f
                                                     ? corner.ground
                                                     : at + unit(corner.ground - at) * 0.25f) {
                    ASSERT_GT(wall_distance(terrain, at, radius), radius - 0.01f) << seed;
                }
            }
            found += terrain.path_length(terrain.centre(start), terrain.centre(goal), radius, 1e6f)
                         .value_or(0);
        }
        EXPECT_LE(found, 1.03 * best) << seed;
    }
}

TEST(LongPaths, DoNotDependOnWhatWasAskedBeforeAnEdit) {
    Random random(3);
    Terrain terrain = random_level(random, 260, 130, Features::currents, 8);
    int found = 0;
    for (int round = 0; round < 40; ++round) {
        random_edit(random, terrain, Features::currents, 25);
        const Vec2 from = random_place(random, terrain, 0.4f);
        const Vec2 to = random_place(random, terrain, 0.4f);
        const auto length = terrain.path_length(from, to, 0.4f, 1e6f);
        ASSERT_EQ(length, Terrain(terrain).path_length(from, to, 0.4f, 1e6f)) << round;
        found += length ? 1 : 0;
    }
    EXPECT_GT(found, 30);
}

TEST(LongPaths, ToAGoalThatIsCutOffEndAtTheNearestPlace) {
    int cut_off = 0;
    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const Terrain terrain = parted_level(random, static_cast<Features>(seed % 3));
        const auto navigator = make_grid_navigator(terrain);
        for (int round = 0; round < 10; ++round) {
            const Cell start = random_open_cell(random, terrain);
            const Vec2 from = terrain.centre(start);
            const Vec2 goal = terrain.centre(random_open_cell(random, terrain));
            const float least = least_distance(terrain, start, goal);
            cut_off += least > 0 ? 1 : 0;
            // A body gets a little past the middle of the last cell.
            std::vector<Place> corners;
            EXPECT_EQ(terrain.find_partial_path(from, goal, 0.4f, corners), least == 0) << seed;
            const Place end = corners.empty() ? Place(from) : corners.back();
            EXPECT_LE(length(end.ground - goal), least + 1e-3f) << seed;
            const RouteId route = navigator->open(from, goal, {0.4f}, 1);
            EXPECT_EQ(await(*navigator, route, from).partial, least > 0) << seed;
            if (seed % 3 != 2) {
                EXPECT_EQ(walk(*navigator, route, from, 0.4f).end, end.ground) << seed;
            }
        }
    }
    EXPECT_GT(cut_off, 30);
}

TEST(LeadIns, BringAWalkerToItsGoalThoughItsFieldNeverComes) {
    for (int seed = 0; seed < 3; ++seed) {
        Random random(seed);
        const Terrain terrain = tiled(random_level(random, 700, 400, Features::walls, 14), 4000);
        const auto navigator = make_grid_navigator(terrain);
        // Their fields are built first.
        for (int other = 0; other < 60; ++other) {
            navigator->open({1, 1}, {1 + 2 * static_cast<float>(other), 1}, {0.4f}, 100);
        }
        const Vec2 from = terrain.nearest_standing({20, 30}, 1.5f, 50).value_or(Place{}).ground;
        const Vec2 goal = terrain.nearest_standing({680, 380}, 1.5f, 50).value_or(Place{}).ground;
        const Walk done = walk(*navigator, navigator->open(from, goal, {0.4f}, 100), from, 0.4f, 2);
        EXPECT_LT(length(done.end - goal), 0.01f) << seed;
        EXPECT_LT(done.distance, 1.1f * terrain.path_length(from, goal, 0.4f, 1e6f).value_or(0))
            << seed;
    }
}

}  // namespace
}  // namespace muster::test
