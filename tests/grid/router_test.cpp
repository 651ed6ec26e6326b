#include "grid/routing/router.hpp"

#include <gtest/gtest.h>

#include "grid/fields.hpp"
#include "grid/grid_navigator.hpp"
#include "grid/terrain_state.hpp"
#include "grid/walk.hpp"
#include "support/heap.hpp"
#include "support/navigator_bytes.hpp"

namespace muster::test {
namespace {

grid::Router router_for(const Terrain& terrain) {
    grid::FieldStore store(std::make_shared<grid::Grid>(TerrainAccess::grid(terrain)),
                           terrain.field_settings());
    store.prepare();
    return grid::Router(std::move(store));
}

auto field_count(const grid::Router& router) {
    const auto entries = router.store().entries();
    return std::count_if(entries.begin(), entries.end(),
                         [](const auto& entry) { return !entry.goals.empty(); });
}

TEST(Routes, GoalsOfTheirOwnGetPathsAndRoutesOpenedOneByOneShareAField) {
    Random random(1);
    const Terrain terrain = random_level(random, 300, 300, Features::walls);
    grid::Router router = router_for(terrain);
    Jobs jobs;
    for (int walker = 0; walker < 200; ++walker) {
        const Vec2 from = random_place(random, terrain, 0.4f);
        router.open(from, random_place(random, terrain, 0.4f), {0.4f}, 1);
    }
    for (int step = 0; step < 30; ++step) {
        router.work(jobs);
    }
    EXPECT_NE(router.guide(199, {150, 150}).kind, Guidance::Kind::waiting);
    EXPECT_EQ(field_count(router), 0);
    for (int walker = 0; walker < 50; ++walker) {
        router.open({5, 5}, {200 + random.between(0, 0.9f), 200.5f},
                    {0.3f + 0.004f * static_cast<float>(walker)}, 1);
    }
    EXPECT_EQ(field_count(router), 1);
}

TEST(Routes, OverTheMemoryBudgetSharedGoalsGetPaths) {
    Terrain terrain = *Terrain::create(170, 170);
    terrain.set_field_settings({.memory_mb = 1});
    grid::Router router = router_for(terrain);
    Jobs jobs;
    for (int goal = 0; goal < 10; ++goal) {
        router.open({5, 5}, {100, 10.5f + static_cast<float>(goal)}, {0.4f}, 1000);
    }
    router.work(jobs);
    EXPECT_EQ(field_count(router), 3);
    EXPECT_EQ(router.guide(9, {5, 5}).kind, Guidance::Kind::end);
}

TEST(Routes, WalkersCutOffFromOneGoalShareAFieldToTheNearestPlaceWhichFollowsEdits) {
    Terrain terrain = *Terrain::create(100, 60);
    terrain.set_cost({70, 0, 90, 60}, Terrain::wall);
    const auto navigator = make_grid_navigator(terrain);
    std::vector<RouteId> routes(50);
    std::generate(routes.begin(), routes.end(), [&] {
        return navigator->open({5, 5}, {95, 30.5f}, {0.4f}, 50);
    });
    EXPECT_LT(length(walk(*navigator, routes[49], {5, 5}, 0.4f).end - Vec2{69.6f, 30.5f}), 0.01f);
    navigator->terrain()->set_cost({70, 40, 88, 41}, 1);
    const Walk deeper = walk(*navigator, routes[48], {5, 5}, 0.4f);
    EXPECT_TRUE(deeper.partial);
    EXPECT_GT(deeper.end.x, 87);
}

TEST(Routes, OnATiledMapWalkersCostNoMoreThanThreePercentOverTheBest) {
    for (int seed = 0; seed < 6; ++seed) {
        Random random(seed);
        const Terrain terrain =
            tiled(random_level(random, 500, 200, Features::walls, 3 + 5 * seed));
        const Cell goal = random_open_cell(random, terrain);
        const FlowField exact = *FlowField::build(terrain, {{goal}});
        for (const std::uint32_t sharers : {1, 100}) {
            const auto navigator = make_grid_navigator(terrain);
            for (int round = 0; round < 6; ++round) {
                const Vec2 from = terrain.centre(random_open_cell(random, terrain));
                const Walk done =
                    walk(*navigator, navigator->open(from, terrain.centre(goal), {0.4f}, sharers),
                         from, 0.4f);
                const auto best = exact.integration(terrain.cell_at(from));
                EXPECT_TRUE(done.ended) << seed;
                EXPECT_EQ(done.partial, !best) << seed;
                EXPECT_LT(done.cost, best.value_or(1e9) * 1.03) << seed;
                EXPECT_LT(done.deepest, 0.003f) << seed;
            }
        }
    }
}

TEST(Routes, ChasersOnATiledMapNeverWaitWhileTheirGoalMoves) {
    const auto navigator = make_grid_navigator(tiled(*Terrain::create(600, 300), 30'000));
    RouteId route = navigator->open({590, 5}, {20, 100}, {0.4f}, 100);
    for (int steps = 0; steps < 20; ++steps) {
        step(*navigator);
    }
    for (int x = 21; x < 150; ++x) {
        navigator->close(route);
        const Vec2 goal{static_cast<float>(x), 100};
        route = navigator->open({590, 5}, goal, {0.4f}, 100);
        step(*navigator);
        const Guidance guidance = navigator->guide(route, {590, 5});
        ASSERT_NE(guidance.kind, Guidance::Kind::waiting) << x;
        ASSERT_FALSE(guidance.partial) << x;
    }
}

TEST(Routes, ATerrainCanBeReplacedByOneOfAnotherSize) {
    const auto navigator = make_grid_navigator(*Terrain::create(20, 20));
    const RouteId route = navigator->open({2, 2}, {70, 70}, {0.4f}, 100);
    EXPECT_TRUE(await(*navigator, route, {2, 2}).partial);
    *navigator->terrain() = *Terrain::create(50, 50, 2);
    EXPECT_FALSE(await(*navigator, route, {2, 2}).partial);
}

/// Walkers that come and go on a level that changes, on a budget that keeps searches unfinished.
class Traffic {
public:
    Traffic(int seed, bool tiles) : random_(seed) {
        Terrain terrain =
            random_level(random_, tiles ? 330 : 90, 66, static_cast<Features>(seed % 3), 7);
        terrain.set_field_settings(
            {.cells_per_step = tiles ? 60'000 : 9000, .whole_field_cells = tiles ? 0 : 100'000});
        navigator_ = make_grid_navigator(terrain);
    }
    Traffic(const Traffic& other, std::unique_ptr<Navigator> navigator)
        : random_(other.random_), walkers_(other.walkers_), navigator_(std::move(navigator)) {}

    [[nodiscard]] const Navigator& navigator() const { return *navigator_; }
    [[nodiscard]] std::vector<std::byte> save() const { return testing::save(*navigator_); }

    /// Returns a hash of the step's guidance.
    std::uint64_t advance() {
        step(*navigator_);
        std::uint64_t hash = 0;
        for (auto& [route, at] : walkers_) {
            if (!navigator_->is_open(route)) {
                continue;
            }
            const Guidance way = navigator_->guide(route, at);
            const std::array seen{way.aim.ground.x, way.aim.ground.y, way.remaining,
                                  static_cast<float>(way.kind), way.partial ? 1.0f : 0};
            hash = hash_bytes(std::as_bytes(std::span(seen)), hash);
            at += way.kind == Guidance::Kind::waiting ? Vec2{} : truncate(way.aim.ground - at, 1);
            if (way.needs_replan) {
                navigator_->replan(route, at);
            }
        }
        reorder(walkers_[random_.below(walker_count)]);
        if (random_.below(3) == 0) {
            random_edit(random_, *navigator_->terrain(), Features::costs, 10);
        }
        return hash;
    }

private:
    static constexpr int walker_count = 24;

    void reorder(std::pair<RouteId, Vec2>& walker) {
        const Terrain& terrain = *navigator_->terrain();
        if (navigator_->is_open(walker.first)) {
            navigator_->close(walker.first);
        }
        const int kind = random_.below(5);
        walker.second = random_place(random_, terrain, 0.4f);
        const Vec2 goal = kind < 3 ? Vec2{10 + 30 * static_cast<float>(kind), 30}
                                   : random_place(random_, terrain, 0.4f);
        walker.first =
            navigator_->open(walker.second, goal, {kind == 2 ? 0.8f : 0.4f}, kind < 3 ? 100 : 1);
    }

    Random random_;
    std::vector<std::pair<RouteId, Vec2>> walkers_{walker_count, {no_route, {}}};
    std::unique_ptr<Navigator> navigator_;
};

using testing::load;

TEST(Snapshots, ARestoredNavigatorGoesOnBitForBitWhetherColdOrWarm) {
    const auto cold = make_grid_navigator(*Terrain::create(3, 3));
    for (int seed = 0; seed < 6; ++seed) {
        Traffic original(seed, seed % 2 == 1);
        for (int round = 0; round < 8; ++round) {
            const std::vector<std::byte> bytes = original.save();
            const Traffic then(original, load(*cold, bytes));
            std::array<std::uint64_t, 13> hashes{};
            std::generate(hashes.begin(), hashes.end(), [&] { return original.advance(); });
            for (const Navigator* into : {&then.navigator(), &original.navigator()}) {
                Traffic restored(then, load(*into, bytes));
                ASSERT_TRUE(restored.save() == bytes) << seed;
                for (const std::uint64_t hash : hashes) {
                    ASSERT_EQ(restored.advance(), hash) << seed;
                }
                ASSERT_TRUE(restored.save() == original.save()) << seed;
            }
        }
    }
}

TEST(Snapshots, EveryCostComesBackWhateverElseIsNear) {
    const auto cold = make_grid_navigator(*Terrain::create(3, 3));
    for (const int dearest : {14, 15, 16, 255}) {
        std::vector<std::uint8_t> costs(70 * 70);
        for (std::size_t cell = 0; cell < costs.size(); ++cell) {
            costs[cell] = static_cast<std::uint8_t>(cell / 3 % (dearest + 1));
        }
        const auto bytes = testing::save(*make_grid_navigator(*Terrain::create(70, 70, costs)));
        const auto restored = load(*cold, bytes);
        ASSERT_TRUE(restored) << dearest;
        for (int cell = 0; cell < 70 * 70; ++cell) {
            ASSERT_EQ(restored->terrain()->cost({cell % 70, cell / 70}), costs[cell]) << dearest;
        }
    }
}

TEST(Snapshots, GoingBackAFewStepsSharesTheTerrainAndTheFields) {
    Random random(1);
    const auto navigator =
        make_grid_navigator(tiled(random_level(random, 400, 400, Features::walls), 30'000));
    navigator->open({5, 5}, {200, 200}, {0.4f}, 100);
    for (int round = 0; round < 40; ++round) {
        const auto bytes = testing::save(*navigator);
        navigator->terrain()->set_cost(random_rect(random, *navigator->terrain(), 20), 0);
        step(*navigator);
        step(*navigator);
        const std::int64_t before = testing::heap_bytes();
        const auto restored = load(*navigator, bytes);
        ASSERT_TRUE(restored);
        // The terrain alone takes 160,000 bytes, and a field a million.
        EXPECT_LT(testing::heap_bytes() - before, 80'000) << round;
    }
}

TEST(Snapshots, ARestoredNavigatorTakesOverAnUnfinishedField) {
    const auto navigator = make_grid_navigator(tiled(*Terrain::create(400, 400), 10'000));
    const RouteId route = navigator->open({5, 5}, {200, 200}, {0.4f}, 100);
    // First it gets a lead-in.
    EXPECT_EQ(await(*navigator, route, {5, 5}).kind, Guidance::Kind::corner);
    const auto bytes = testing::save(*navigator);
    step(*navigator);
    const auto restored = load(*navigator, bytes);
    const std::int64_t before = testing::allocation_count();
    step(*restored);
    EXPECT_EQ(testing::allocation_count() - before, 0);
    EXPECT_EQ(restored->guide(route, {5, 5}).kind, Guidance::Kind::corner);
    for (int steps = 0; steps < 30; ++steps) {
        step(*restored);
    }
    EXPECT_EQ(restored->guide(route, {5, 5}).kind, Guidance::Kind::end);
}

TEST(Snapshots, DamagedBytesAreRefusedOrGiveANavigatorThatWorks) {
    Traffic original(2, false);
    for (int step = 0; step < 60; ++step) {
        original.advance();
    }
    const std::vector<std::byte> bytes = original.save();
    Random random(5);
    int refused = 0;
    for (int round = 0; round < 150; ++round) {
        const int place = random.below(static_cast<int>(bytes.size()));
        EXPECT_FALSE(load(original.navigator(), std::span(bytes).first(place)));
        std::vector<std::byte> damaged = bytes;
        damaged[round % 2 == 0 ? place : bytes.size() - 1 - place % 2000] ^=
            static_cast<std::byte>(1 + random.below(255));
        if (auto navigator = load(original.navigator(), damaged)) {
            Traffic restored(original, std::move(navigator));
            restored.advance();
            EXPECT_TRUE(load(original.navigator(), restored.save())) << round;
        } else {
            ++refused;
        }
    }
    EXPECT_GT(refused, 20);
}

}  // namespace
}  // namespace muster::test
