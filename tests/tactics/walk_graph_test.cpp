#include "level/walk_graph.hpp"

#include <gtest/gtest.h>

#include "grid/grid_navigator.hpp"
#include "level/graph_search.hpp"
#include "navmesh/changes/editor.hpp"
#include "navmesh/mesh_navigator.hpp"
#include "support/mesh_levels.hpp"

namespace muster {
namespace {

using Node = WalkGraph::Node;

/// Each place that can be walked to from `start`, with its distance, nearest first.
std::vector<std::array<float, 4>> explore(WalkGraph& graph, Place start) {
    std::vector<std::array<float, 4>> found;
    GraphSearch search;
    if (const Node node = graph.node_near(start); node != WalkGraph::none) {
        search.offer(node, {.cost = 0});
    }
    for (Node node = search.take(); node != WalkGraph::none; node = search.take()) {
        const Place at = graph.place(node);
        const float cost = search.label(node).cost;
        found.push_back({at.ground.x, at.ground.y, at.height, cost});
        for (const WalkGraph::Step step : graph.steps(node)) {
            search.offer(step.to, {cost + step.length, node});
        }
    }
    return found;
}

TEST(WalkGraph, GoesThroughANarrowDoorAtAnyAngle) {
    for (int turn = 0; turn < 12; ++turn) {
        const Vec2 along = direction_of(0.13f * static_cast<float>(turn));
        const Vec2 middle = Vec2{8, 8} + along * (0.17f * static_cast<float>(turn));
        MeshGeometry geometry = testing::slabs({{{0, 0}, {16, 16}}});
        testing::add_wall(geometry, middle + along * 0.65f, middle + along * 20);
        testing::add_wall(geometry, middle - along * 0.65f, middle - along * 20);
        const NavMesh mesh = must(NavMesh::bake(geometry, {.cell_size = 0.1f}));
        WalkGraphs graphs;
        EXPECT_GT(explore(graphs.graph_for(mesh, 0.4f), middle + perp(along) * 3).size(), 200)
            << turn;
    }
}

/// A snapshot holds no graph, so a restored world has a fresh one.
void expect_kept_equals_fresh(Navigator& navigator, const std::function<void(Random&)>& change) {
    Random random(8);
    WalkGraphs kept;
    for (int round = 0; round < 25; ++round) {
        change(random);
        navigator.apply_edits();
        kept.keep_up(navigator.change_log());
        WalkGraphs fresh;
        const auto expected = explore(fresh.graph_for(navigator.level(), 0.35f), {1, 1});
        ASSERT_GT(expected.size(), 500);
        ASSERT_TRUE(explore(kept.graph_for(navigator.level(), 0.35f), {1, 1}) == expected) << round;
    }
}

TEST(WalkGraph, ThatHasKeptUpWithAGridEqualsAFreshOne) {
    const auto navigator = make_grid_navigator(must(Terrain::create(60, 60, 0.7f)));
    expect_kept_equals_fresh(*navigator, [&](Random& random) {
        const int x = 4 + random.below(50);
        const int y = 4 + random.below(50);
        const std::array<std::uint8_t, 4> costs{Terrain::wall, Terrain::wall, 1, 5};
        must(navigator->terrain()->set_cost({x, y, x + 1 + x % 5, y + 1 + y % 3},
                                            costs[random.below(4)]));
    });
}

TEST(WalkGraph, ThatHasKeptUpWithAMeshEqualsAFreshOne) {
    const auto navigator = navmesh::make_navigator(testing::baked(testing::clutter(3)));
    navmesh::Editor& editor = *navigator->mesh_editor();
    const ObstacleId cart = must(editor.add_obstacle(MeshObstacle::box({9, 9}, {1.5f, 0.4f})));
    expect_kept_equals_fresh(*navigator, [&](Random& random) {
        const float x = random.between(5, 28);
        const Place at{x, random.between(5, 28)};
        if (random.below(3) == 0) {
            must(editor.add_obstacle({.position = at, .radius = 0.3f}));
        } else {
            must(editor.move_obstacle(cart, at, direction_of(x)));
        }
    });
}

}  // namespace
}  // namespace muster
