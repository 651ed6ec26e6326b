#include <gtest/gtest.h>

#include <limits>

#include "muster/world_mesh.hpp"
#include "support/mesh_levels.hpp"

namespace muster {
namespace {

using namespace testing;

/// A wall of this height across the middle of a yard.
MeshGeometry divided_yard(float height) {
    MeshGeometry geometry = slabs({{{0, 0}, {30, 10}}});
    add_solid(geometry, {{14.8f, 0, 0}, {15.2f, height, 10}});
    return geometry;
}

TEST(LineOfSight, CrossesAPitAndALowWallButNotAHighOne) {
    const NavMesh yard = baked(yard_with_a_hole());
    EXPECT_TRUE(yard.has_line_of_sight({5, 15}, {25, 15}));
    EXPECT_FALSE(yard.sees({5, 15}, {25, 15}));
    EXPECT_TRUE(baked(divided_yard(1)).has_line_of_sight({5, 5}, {25, 5}));
    EXPECT_FALSE(baked(divided_yard(2.2f)).has_line_of_sight({5, 5}, {25, 5}));
    EXPECT_FALSE(yard.has_line_of_sight({5, 5}, {5, std::numeric_limits<float>::quiet_NaN()}));
}

TEST(LineOfSight, GoesOverTheEdgeOfADeckButNotThroughIt) {
    const NavMesh floors = baked(two_floors());
    EXPECT_TRUE(floors.has_line_of_sight({10, 15, 0}, {21, 15, 4}));
    EXPECT_TRUE(floors.has_line_of_sight({21, 15, 4}, {10, 15, 0}));
    EXPECT_FALSE(floors.has_line_of_sight({23, 15, 0}, {28, 15, 4}));
}

TEST(LineOfSight, AgreesWithTheWallsThemselvesAndSurvivesSaving) {
    MeshGeometry geometry = slabs({{{0, 0}, {30, 30}}});
    Terrain plan = must(Terrain::create(30, 30));
    Random random(4);
    for (int block = 0; block < 25; ++block) {
        const int x = random.below(28);
        const int y = random.below(28);
        must(plan.set_cost({x, y, x + 1, y + 1}, Terrain::wall));
        add_solid(geometry, {{1.0f * x, 0, 1.0f * y}, {x + 1.0f, 3, y + 1.0f}});
    }
    const NavMesh mesh = must(NavMesh::load(baked(geometry).save()));
    const auto anywhere = [&] {
        const float x = random.between(1, 29);
        return plan.nearest_standing({x, random.between(1, 29)}, 0.5f, 3).value_or(Place{});
    };
    int differing = 0;
    for (int trial = 0; trial < 1000; ++trial) {
        const Place from = anywhere();
        const Place to = anywhere();
        differing += mesh.has_line_of_sight(from, to) != plan.sees(from, to) ? 1 : 0;
    }
    EXPECT_LE(differing, 3);  // Lines that graze a corner.
}

TEST(LineOfSight, IsBlockedByAWorldsObstaclesThatAreHighEnoughAndByItsOtherTiles) {
    const MeshGeometry geometry = divided_yard(3);
    const auto tile = [&](float x) {
        return must(NavMesh::bake_with(geometry, {}, {}, {.tile = Box2{{x, 0}, {x + 10, 10}}}));
    };
    World world(tile(0));
    const auto sees = [&](Place to) {
        must(world.mesh().apply());
        return world.level().has_line_of_sight({2, 5}, to);
    };
    must(world.mesh().add_obstacle(MeshObstacle::box({5, 5}, {0.5f, 1}, 1)));
    EXPECT_TRUE(sees({8, 5}));
    const ObstacleId door = must(world.mesh().add_obstacle(MeshObstacle::box({4, 5}, {0, 1}, 3)));
    EXPECT_FALSE(sees({8, 5}));
    EXPECT_TRUE(sees({6, 7.4f}));
    must(world.mesh().remove_obstacle(door));
    must(world.mesh().load_tile(1, tile(10)));
    EXPECT_TRUE(sees({13, 5}));
    EXPECT_FALSE(sees({18, 5}));
}

TEST(LineOfSight, RunsAlongTheGroundOnAMeshThatHasNoTriangles) {
    const MeshGeometry ground = yard_with_a_hole();
    const NavMesh mesh = must(NavMesh::from_polygons({ground.vertices, ground.indices}));
    EXPECT_TRUE(mesh.has_line_of_sight({5, 5}, {25, 5}));
    EXPECT_FALSE(mesh.has_line_of_sight({5, 15}, {25, 15}));
}

}  // namespace
}  // namespace muster
