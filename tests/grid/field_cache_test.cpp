#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "grid/fields.hpp"

namespace muster::test {
namespace {

TEST(Tiles, ARouteFromEveryCellEndsAtTheGoalWithinThreePercentOfTheBest) {
    for (int seed = 0; seed < 9; ++seed) {
        Random random(seed);
        Terrain terrain =
            random_level(random, 520, 150 + seed, static_cast<Features>(seed % 3), 2 + 3 * seed);
        terrain.set_movement_class(0, {.radius = seed % 4 == 3 ? 0.9f : 0});
        const FieldDef def{{random_open_cell(random, terrain)}};
        const FlowField exact = *FlowField::build(terrain, def);
        const FlowField field = cached(tiled(terrain), def);
        double worst = 1;
        // A cost that falls by each step's own cost rules out cycles, and bounds the route's cost.
        for_all_cells(terrain, [&](Cell cell) {
            const double best = exact.integration(cell).value_or(-1);
            const double cost = field.integration(cell).value_or(-1);
            ASSERT_EQ(cost < 0, best < 0) << seed;
            if (cost > 0) {
                const double step =
                    field.step_cost(cell, field.direction(cell).value_or(Compass::east))
                        .value_or(1e9);
                ASSERT_LE(step + field.integration(field.next(cell).value_or(cell)).value_or(1e9),
                          cost + 1e-3)
                    << seed;
                worst = std::max(worst, cost / best);
            }
        });
        EXPECT_LE(worst, 1.03) << seed;
    }
}

TEST(Tiles, ARepairedFieldEqualsAFreshOne) {
    for (int seed = 0; seed < 4; ++seed) {
        Random random(seed);
        const auto features = static_cast<Features>(seed % 3);
        Terrain terrain = tiled(random_level(random, 400, 97, features, 8));
        terrain.set_movement_class(0, {.radius = seed == 3 ? 0.9f : 0});
        const FieldDef def{{random_open_cell(random, terrain)}};
        FieldCache cache(terrain);
        for (int round = 0; round < 8; ++round) {
            for (int edit = 0; edit <= round; ++edit) {
                random_edit(random, terrain, features, 30);
            }
            ASSERT_EQ(differences(terrain, settled(cache, terrain, def), cached(terrain, def)), 0)
                << seed;
        }
        FlowField by_hand = settled(cache, terrain, def);
        random_edit(random, terrain, features, 30);
        ASSERT_TRUE(by_hand.repair(terrain));
        EXPECT_EQ(differences(terrain, by_hand, cached(terrain, def)), 0) << seed;
    }
}

TEST(Tiles, OnlyThoseThatAreReadTakeMemoryAndUnreadOnesGoWhenItIsShort) {
    Terrain terrain = tiled(*Terrain::create(1000, 1000));
    const FieldDef def{{{5, 5}}};
    FieldCache cache(terrain);
    const FlowField field = settled(cache, terrain, def);
    const std::size_t bare = cache.stats().bytes;
    EXPECT_TRUE(field.integration({900, 900}));
    EXPECT_LT(cache.stats().bytes - bare, 10'000);
    EXPECT_EQ(field.reachable_count(), 1000 * 1000);
    EXPECT_GT(cache.stats().bytes, 4 << 20);
    terrain.set_field_settings({.memory_mb = 1, .whole_field_cells = 0});
    for (int step = 0; step < 200; ++step) {
        EXPECT_EQ(settled(cache, terrain, def).integration({900, 900}),
                  field.integration({900, 900}));
    }
    EXPECT_LT(cache.stats().bytes, 1 << 20);
}

TEST(FieldCache, AStepKeepsToItsBudgetAndTheOldGenerationServesMeanwhile) {
    Terrain terrain = *Terrain::create(300, 300);
    terrain.set_field_settings({.cells_per_step = 10'000});
    const FieldDef def{{{0, 0}}};
    FieldCache cache(terrain);
    EXPECT_FALSE(*cache.request(def));
    const FlowField first = settled(cache, terrain, def);
    terrain.set_cost({5, 0, 6, 290}, Terrain::wall);
    int steps = 0;
    for (; cache.request(def)->value_or(first).generation() == 1; ++steps) {
        EXPECT_EQ(cache.request(def)->value_or(first).integration({299, 0}), 299);
        const std::uint64_t before = cache.stats().cells;
        cache.update(terrain);
        EXPECT_LT(cache.stats().cells - before, 15'000);
    }
    EXPECT_GT(steps, 9);
    EXPECT_EQ(differences(terrain, settled(cache, terrain, def), *FlowField::build(terrain, def)),
              0);
}

TEST(FieldCache, OneSetOfGoalsIsOneFieldAndTheLongestUnaskedGoesFirst) {
    Terrain terrain = *Terrain::create(170, 170);
    terrain.set_field_settings({.memory_mb = 1});
    FieldCache cache(terrain);
    settled(cache, terrain, {{{1, 1}, {2, 2}}});
    EXPECT_TRUE(*cache.request({{{2, 2}, {1, 1}, {2, 2}}}));
    for (int goal = 0; goal < 6; ++goal) {
        cache.request({{{1, 1}, {2, 2}}});
        settled(cache, terrain, {{{goal, 9}}});
        EXPECT_LE(cache.stats().bytes, 1 << 20);
    }
    EXPECT_EQ(cache.stats().evictions, 4);
    EXPECT_TRUE(*cache.request({{{1, 1}, {2, 2}}}));
    EXPECT_FALSE(*cache.request({{{0, 9}}}));
}

TEST(FieldCache, AGoalThatMovesEveryStepAlwaysHasAFieldCloseBehind) {
    const Terrain terrain = tiled(*Terrain::create(600, 300), 50'000);
    FieldCache cache(terrain);
    const FlowField first = settled(cache, terrain, {{{100, 100}}});
    for (int x = 101; x < 160; ++x) {
        ASSERT_TRUE(cache.move_goal({{{x - 1, 100}}}, {{{x, 100}}}));
        cache.update(terrain);
        EXPECT_LT(cache.request({{{x, 100}}})->value_or(first).integration({x, 100}).value_or(1e9),
                  12);
    }
    EXPECT_EQ(cache.stats().fields, 1);
}

// Run under ThreadSanitizer too. A bridge falls and is rebuilt, over and over.
TEST(Generations, ReadersSeeTheOldFieldOrTheNewButNeverAMix) {
    Terrain open = *Terrain::create(330, 70);
    open.set_cost({30, 0, 31, 60}, Terrain::wall);
    const CellRect bridge{30, 2, 31, 4};
    Terrain fallen = open;
    open.set_cost(bridge, 1);
    const FieldDef def{{{3, 3}}};
    for (const int whole_field_cells : {0, 1'000'000}) {
        open.set_field_settings({.cells_per_step = 5000, .whole_field_cells = whole_field_cells});
        fallen.set_field_settings(open.field_settings());
        const std::array expected{cached(open, def), cached(fallen, def)};
        FieldCache cache(open);
        settled(cache, open, def);
        std::atomic<bool> stop = false;
        const auto read = [&](int seed) {
            Random random(seed);
            do {
                const FlowField field = cache.request(def)->value_or(expected[0]);
                const FlowField& same = expected[(field.generation() + 1) % 2];
                for (int look = 0; look < 20; ++look) {
                    const Vec2 at = open.centre(random_cell(random, open));
                    ASSERT_EQ(field.sample(at).value_or(FieldSample{}).remaining,
                              same.sample(at).value_or(FieldSample{}).remaining);
                }
            } while (!stop);
        };
        std::array readers{std::thread(read, 1), std::thread(read, 2), std::thread(read, 3)};
        for (int round = 0; round < 12; ++round) {
            settled(cache, round % 2 == 0 ? fallen : open, def);
        }
        stop = true;
        for (std::thread& reader : readers) {
            reader.join();
        }
    }
}

}  // namespace
}  // namespace muster::test
