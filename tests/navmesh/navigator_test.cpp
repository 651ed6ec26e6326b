#include <gtest/gtest.h>

#include "bake/bake.hpp"
#include "errands.hpp"
#include "navmesh/mesh_navigator.hpp"
#include "navmesh/routing/routes.hpp"
#include "support/mesh_levels.hpp"
#include "support/navigator_bytes.hpp"

namespace muster::testing {
namespace {

NavMesh tiled(const MeshGeometry& geometry) {
    return NavMesh::adopt(*navmesh::bake_detour(geometry, {}, 32).value()).value();
}

void run(World& world, int steps) {
    for (int step = 0; step < steps; ++step) {
        must(world.step(mesh_dt));
    }
}

TEST(MeshNavigator, AgentsWithOneGoalShareOneSearchAndGetWaysAsGood) {
    const NavMesh mesh = tiled(clutter(3));
    const std::vector<Errand> errands = random_errands(mesh, 3, 100, 1);
    Jobs jobs({.threads = 1});
    navmesh::Routes together(navmesh::Access::surface(mesh));
    navmesh::Routes alone(navmesh::Access::surface(mesh));
    for (const Errand& errand : errands) {
        together.open(errand.start, errand.goal, 0.4f, 1);
    }
    together.work(jobs);
    float mean_ratio = 0;
    for (const Errand& errand : errands) {
        const RouteId id = alone.open(errand.start, errand.goal, 0.4f, 1);
        alone.work(jobs);
        const float own = alone.guide(id, errand.start).remaining;
        EXPECT_GE(own, length(errand.goal.ground - errand.start.ground) - 1e-3f);
        // Both searches judge ways by points that lie metres apart, so near ties can go either way.
        const float ratio = together.guide(id, errand.start).remaining / own;
        EXPECT_NEAR(ratio, 1, 0.05f);
        mean_ratio += ratio / errands.size();
    }
    EXPECT_NEAR(mean_ratio, 1, 0.01f);
    EXPECT_EQ(together.search_count(), 1U);
    EXPECT_EQ(alone.search_count(), errands.size());
}

TEST(MeshNavigator, ALongSearchTakesSeveralStepsAndEndsInTheSameOneAfterARestore) {
    Terrain streets = must(Terrain::create(420, 420));
    for (int y = 2; y < 420; y += 5) {
        for (int x = 2; x < 420; x += 5) {
            must(streets.set_cost({x, y, x + 2, y + 2}, Terrain::wall));
        }
    }
    must(streets.set_cost({400, 0, 401, 415}, Terrain::wall));
    const NavMesh mesh = mesh_like(streets, 0.5f);
    Jobs jobs({.threads = 1});
    const Place start{0.8f, 0.8f};
    for (const std::uint32_t sharers : {1, 100}) {
        navmesh::Routes routes(navmesh::Access::surface(mesh));
        const RouteId id = routes.open(start, {415.5f, 0.8f}, 0.4f, sharers);
        routes.work(jobs);
        ASSERT_EQ(routes.guide(id, start).kind, Guidance::Kind::waiting) << sharers;
        std::vector<std::byte> bytes;
        {
            ByteWriter out(bytes);
            routes.save(out);
        }
        const auto finish = [&](navmesh::Routes& searching) {
            int steps = 0;
            for (; steps < 100 && searching.guide(id, start).kind == Guidance::Kind::waiting;
                 ++steps) {
                searching.work(jobs);
            }
            return std::pair(steps, searching.guide(id, start).remaining);
        };
        const auto first = finish(routes);
        EXPECT_GT(first.second, 900);
        for (const navmesh::Routes* before :
             std::array<const navmesh::Routes*, 2>{&routes, nullptr}) {
            navmesh::Routes restored(navmesh::Access::surface(mesh));
            ByteReader in(bytes);
            restored.load(in, before);
            ASSERT_TRUE(in.ok());
            EXPECT_EQ(finish(restored), first) << sharers;
        }
    }
}

TEST(MeshNavigator, TheRemainingCostFallsAsAnAgentAdvances) {
    const NavMesh mesh = baked(clutter(4));
    const auto navigator = navmesh::make_navigator(mesh);
    Jobs jobs({.threads = 1});
    for (const Errand& errand : random_errands(mesh, 4, 20, 20)) {
        const RouteId route = navigator->open(errand.start, errand.goal, {0.4f}, 1);
        navigator->work(jobs);
        Place at = errand.start;
        for (Guidance way = navigator->guide(route, at); way.remaining > 0.2f;) {
            at = navigator->advance(at, at.ground + unit(way.aim.ground - at.ground) * 0.1f);
            const float before = std::exchange(way, navigator->guide(route, at)).remaining;
            ASSERT_LT(way.remaining, before);
            ASSERT_GT(way.remaining, before - 0.3f);
        }
    }
}

TEST(MeshNavigator, AStraightWallIsOneContactAcrossTiles) {
    const NavMesh mesh = tiled(slabs({{{5000, 5000}, {5030, 5030}}}));
    const auto navigator = navmesh::make_navigator(mesh);
    for (int step = 0; step < 200; ++step) {
        const Place at{5005 + 0.1f * step, mesh.bounds().min.y + 0.01f};
        std::vector<WallContact> contacts;
        navigator->walls_near(navigator->locate(at), {0.4f}, 0.5f, contacts);
        ASSERT_EQ(contacts.size(), 1U);
        EXPECT_NEAR(contacts[0].normal.y, -1, 1e-4f);
        EXPECT_NEAR(contacts[0].gap, navigator->wall_gap(at, {0.4f}), 1e-3f);
    }
}

TEST(MeshNavigator, NoMoveWithinTheContactsLeavesTheMesh) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        const NavMesh mesh = tiled(clutter(seed));
        const auto navigator = navmesh::make_navigator(mesh);
        Random random(seed);
        Place at = random_place(mesh, random, 0.4f);
        std::vector<WallContact> contacts;
        for (int step = 0; step < 20'000; ++step) {
            contacts.clear();
            navigator->walls_near(at, {0.4f}, 1, contacts);
            Vec2 move = direction_of(random.between(-pi, pi));
            for (const auto& [normal, gap] : contacts) {
                const float allowed = std::max(gap, 0.0f);
                move = dot(move, normal) > allowed ? move * (allowed / dot(move, normal)) : move;
            }
            const Place next = navigator->advance(at, at.ground + move);
            ASSERT_TRUE(mesh.floor_at(next) && mesh.sees(at, next)) << seed << ", " << step;
            at = next;
        }
    }
}

TEST(MeshWorld, ARestoredWorldGoesOnBitForBitWarmOrColdOnAnyThreads) {
    const NavMesh mesh = tiled(clutter(5));
    for (const std::size_t goals : {3, 150}) {
        for (const int steps_before : {1, 60}) {
            World original = send_out(mesh, random_errands(mesh, 5, 150, goals));
            run(original, steps_before);
            std::vector<std::byte> bytes;
            original.snapshot(bytes);
            run(original, 90);
            const std::uint64_t expected = original.state_hash();
            World cold(tiled(clutter(5)));
            must(cold.set_execution({.threads = 4}));
            for (World* const world : {&original, &cold}) {
                must(world->restore(bytes));
                run(*world, 90);
                EXPECT_EQ(world->state_hash(), expected);
            }
        }
    }
}

TEST(MeshWorld, ASnapshotOfAnotherLevelIsRefused) {
    World world(baked(yard_with_a_hole()));
    std::vector<std::byte> bytes;
    World(baked(yard_with_a_hole(), {.area_costs = {2}})).snapshot(bytes);
    EXPECT_FALSE(world.restore(bytes));
    World(Terrain::create(30, 30).value()).snapshot(bytes);
    EXPECT_FALSE(world.restore(bytes));
}

TEST(MeshNavigator, DamagedRoutesAreRefusedOrHarmless) {
    const NavMesh mesh = baked(clutter(6));
    const auto navigator = navmesh::make_navigator(mesh);
    const std::vector<Errand> errands = random_errands(mesh, 6, 5, 5);
    Jobs jobs({.threads = 1});
    for (const Errand& errand : errands) {
        navigator->work(jobs);
        navigator->open(errand.start, errand.goal, {0.4f}, 1);
    }
    navigator->close(1);
    const auto bytes = muster::testing::save(*navigator);
    std::size_t refused = 0;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); ++bit) {
        std::vector<std::byte> damaged = bytes;
        damaged[bit / 8] ^= std::byte{1} << (bit % 8);
        ByteReader in(damaged);
        const auto loaded = navigator->load(in, &in);
        ASSERT_EQ(loaded != nullptr, in.ok());
        refused += loaded == nullptr ? 1 : 0;
        for (RouteId id = 0; loaded != nullptr && id < errands.size(); ++id) {
            loaded->work(jobs);
            ASSERT_TRUE(!loaded->is_open(id) ||
                        std::isfinite(loaded->guide(id, errands[id].start).remaining));
        }
    }
    EXPECT_GT(refused, 2 * bytes.size());
}

TEST(MeshWorld, TheDrawingShowsUpperFloorsLastAndLinksAsArrows) {
    const World world(baked(two_floors(), {.links = {{{21, 4, 15}, {18, 0, 15}, false}}}));
    DrawList list;
    world.draw(list);
    EXPECT_EQ(std::ranges::count(list, Shape::Kind::arrow, &Shape::kind), 1);
    std::erase_if(list, [](const Shape& shape) { return shape.kind != Shape::Kind::triangle; });
    ASSERT_FALSE(list.empty());
    EXPECT_GT(list.back().a.x, 19);
    EXPECT_GT(list.back().colour.r, list.front().colour.r);
}

}  // namespace
}  // namespace muster::testing
