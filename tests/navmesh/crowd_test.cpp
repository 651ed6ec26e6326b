#include <gtest/gtest.h>

#include "bake/bake.hpp"
#include "detour_judge.hpp"
#include "errands.hpp"
#include "support/mesh_levels.hpp"

namespace muster::testing {
namespace {

/// A mesh, with Detour's own copy of it to judge runs by.
class JudgedMesh {
public:
    explicit JudgedMesh(const MeshGeometry& geometry, int tile_cells = 512)
        : detour_(navmesh::bake_detour(geometry, {}, tile_cells).value()),
          judge_(*detour_),
          mesh(NavMesh::adopt(*detour_).value()) {}

    void expect_all_arrive(const std::vector<Errand>& errands, float radius = 0.4f) const {
        World world = send_out(mesh, errands, radius);
        const Outcome outcome = watch(world, 240, [&](Place at) { return judge_.on_mesh(at); });
        EXPECT_EQ(outcome.arrived, errands.size());
        EXPECT_EQ(outcome.off_mesh, 0);
        EXPECT_EQ(outcome.overlap, 0);
    }

private:
    navmesh::DetourMesh detour_;
    DetourJudge judge_;

public:
    NavMesh mesh;
};

/// Where one agent is after each step, until it has stood still for a second.
struct Trip {
    std::vector<Vec2> points;
    Agent last;

    Trip(const NavMesh& mesh, Errand errand, float radius = 0.4f) {
        World world = send_out(mesh, {errand}, radius);
        for (int still = 0; still < 30 && points.size() < 3000;) {
            must(world.step(mesh_dt));
            last = world.agent(world.agents()[0]).value();
            points.push_back(last.position.ground);
            still = length(last.velocity) < 0.01f ? still + 1 : 0;
        }
    }

    [[nodiscard]] bool enters(Box2 box) const {
        return std::ranges::any_of(points, [&](Vec2 p) {
            return p.x > box.min.x && p.x < box.max.x && p.y > box.min.y && p.y < box.max.y;
        });
    }
};

class RealMesh : public ::testing::TestWithParam<std::string> {};

TEST_P(RealMesh, TwoHundredAgentsArriveWithoutOverlappingOrLeavingIt) {
    const std::string file = MUSTER_SOURCE_DIR "/../shared/levels/mesh/" + GetParam() + ".obj";
    if (!std::filesystem::exists(file)) {
        GTEST_SKIP() << file << " is absent";
    }
    const JudgedMesh level(load_obj(file).value());
    for (const std::size_t goals : {200, 4}) {
        SCOPED_TRACE(std::to_string(goals) + " goals");
        level.expect_all_arrive(random_errands(level.mesh, 1, 200, goals));
    }
}

INSTANTIATE_TEST_SUITE_P(Shared, RealMesh, ::testing::Values("dungeon", "nav_test", "undulating"),
                         [](const auto& test) { return test.param; });

TEST(MeshCrowd, AHundredAgentsCrowdRoundAHoleAndNoneLeavesTheMesh) {
    const NavMesh mesh = baked(yard_with_a_hole());
    std::vector<Errand> errands = random_errands(mesh, 17, 100, 1);
    for (Errand& errand : errands) {
        errand.goal = {15, 15};
    }
    World world = send_out(mesh, errands);
    const auto on_ground = [&](Place at) {
        const Vec2 from_hole = at.ground - Vec2{15, 15};
        return mesh.floor_at(at) && std::max(std::abs(from_hole.x), std::abs(from_hole.y)) > 4;
    };
    Outcome outcome = watch(world, 20, on_ground);
    EXPECT_EQ(outcome.off_mesh + outcome.overlap, 0);
    for (const AgentId id : world.agents()) {
        const Agent agent = world.agent(id).value();
        EXPECT_EQ(agent.status, Status::unreachable);
        EXPECT_LT(length(agent.position.ground - Vec2{15, 15}), 13);
        must(world.drive(id, unit(Vec2{15, 15} - agent.position.ground) * 3));
    }
    outcome = watch(world, 10, on_ground);
    EXPECT_EQ(outcome.off_mesh + outcome.overlap, 0) << "when they all push at the edge";
}

TEST(MeshCrowd, CrowdsOfAnyWidthGetThroughClutterFarFromTheOrigin) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        const JudgedMesh level(clutter(seed, {5000.0f * seed, -3000}), seed % 2 == 0 ? 32 : 512);
        const float radius = 0.2f + 0.15f * seed;
        level.expect_all_arrive(random_errands(level.mesh, seed, 12, 12, radius), radius);
    }
}

TEST(MeshCrowd, AgentsChangeFloorsAndPassAboveEachOther) {
    const JudgedMesh level(two_floors());
    level.expect_all_arrive({{{25, 15, 0}, {25, 15, 4}}, {{26, 15, 4}, {26, 15, 0}}});
    World world = send_out(level.mesh, {{{25, 8, 0}, {25, 18, 0}}, {{25, 18, 4}, {25, 8, 4}}});
    const Outcome outcome = watch(world, 10, [](Place at) { return at.ground.x == 25; });
    EXPECT_EQ(outcome.arrived, 2U);
    EXPECT_EQ(outcome.off_mesh, 0) << "neither sidesteps";
}

TEST(MeshCrowd, AnAgentThatIsPutOffTheMeshWalksOntoItAndGoesOn) {
    const Trip trip(baked(yard_with_a_hole()), {{12, 15}, {25, 15}});
    EXPECT_EQ(trip.last.status, Status::arrived);
    EXPECT_FALSE(trip.enters({{12.5f, 11}, {19, 19}}));
}

TEST(MeshCrowd, AWideAgentTakesTheDoorThatItFits) {
    MeshGeometry geometry = slabs({{{0, 0}, {30, 30}}});
    add_wall(geometry, {15, 0}, {15, 4});
    add_wall(geometry, {15, 6}, {15, 22});
    add_wall(geometry, {15, 26}, {15, 30});
    const NavMesh mesh = baked(geometry);
    const Errand errand{{6, 5}, {24, 5}};
    const Box2 narrow_door{{14.5f, 4}, {15.5f, 6}};
    EXPECT_TRUE(Trip(mesh, errand, 0.6f).enters(narrow_door));
    const Trip wide(mesh, errand, 1.3f);
    EXPECT_FALSE(wide.enters(narrow_door));
    EXPECT_EQ(wide.last.status, Status::arrived);
    const Trip giant(mesh, errand, 2.5f);
    EXPECT_EQ(giant.last.status, Status::unreachable);
    EXPECT_NEAR(giant.last.position.ground.x, 12.5f, 1);
}

TEST(MeshCrowd, CostlyGroundIsCrossedOnlyWhenThatPays) {
    MeshGeometry geometry = slabs({{{0, 0}, {30, 30}}});
    geometry.area_boxes = {{{{12, 0, 0}, {18, 0, 24}}, 1}};
    const Box2 mud{{12.5f, 0}, {17.5f, 23.5f}};
    for (const float cost : {1.0f, 2.0f, 10.0f, 0.0f}) {
        const Trip trip(baked(geometry, {.area_costs = {1, cost}}), {{5, 5}, {25, 5}});
        EXPECT_EQ(trip.last.status, Status::arrived) << cost;
        EXPECT_EQ(trip.enters(mud), cost == 1 || cost == 2) << cost;
    }
}

TEST(MeshCrowd, AnAgentOfAnyWidthGetsThroughPatchesOfCostlyGroundAmongWalls) {
    int arrivals = 0;
    for (std::uint64_t seed = 0; seed < 24; ++seed) {
        Random random(seed, 1);
        MeshGeometry geometry = clutter(seed);
        for (const std::uint8_t area : {1, 2, 3, 1}) {
            const Vec3 corner{random.between(0, 25), -1, random.between(0, 25)};
            const Vec3 size{random.between(1, 10), 2, random.between(1, 10)};
            geometry.area_boxes.push_back({{corner, corner + size}, area});
        }
        const NavMesh mesh = baked(geometry, {.area_costs = {1, 1.5f, 4, 20}});
        std::vector<Place> corners;
        for (int trip = 0; trip < 12; ++trip) {
            const float radius = trip % 2 == 0 ? 0.4f : random.between(0.45f, 2);
            const Errand errand{random_place(mesh, random, radius),
                                random_place(mesh, random, radius)};
            const bool fits = mesh.find_path(errand.start, errand.goal, radius, 1e9f, corners);
            EXPECT_EQ(Trip(mesh, errand, radius).last.status,
                      fits ? Status::arrived : Status::unreachable)
                << "seed " << seed << ", trip " << trip;
            arrivals += fits ? 1 : 0;
        }
    }
    EXPECT_GT(arrivals, 250);
}

TEST(MeshCrowd, TrianglesCanCarryAreas) {
    MeshGeometry geometry = yard_with_a_hole();
    geometry.areas = {5, 5, 0, 0, 0, 0, 0, 0};
    const Trip trip(baked(geometry, {.area_costs = {1, 1, 1, 1, 1, 8}}), {{5, 12}, {25, 12}});
    EXPECT_EQ(trip.last.status, Status::arrived);
    EXPECT_TRUE(trip.enters({{11, 19}, {19, 30}}));
}

TEST(MeshCrowd, ACrowdTakesAOneWayLinkButCannotComeBack) {
    MeshGeometry geometry = slabs({{{0, 0}, {15, 15}}});
    add_ramp(geometry, {{20, 0}, {35, 15}}, 3, 3);
    const NavMesh mesh = baked(geometry, {.links = {{{15, 0, 7}, {20, 3, 7}, false}}});
    std::vector<Errand> errands(20);
    for (int i = 0; i < 20; ++i) {
        errands[i] = {{2.0f + i % 4, 2.0f + (i >> 2)}, {30, 7, 3}};
    }
    World world = send_out(mesh, errands);
    EXPECT_EQ(watch(world, 60, [](Place) { return true; }).arrived, errands.size());
    const Outcome landed =
        watch(world, 1, [](Place at) { return at.ground.x > 20 && at.height > 2.9f; });
    EXPECT_EQ(landed.off_mesh + landed.overlap, 0);

    const Trip back(mesh, {{30, 7, 3}, {5, 7, 0}});
    EXPECT_EQ(back.last.status, Status::unreachable);
    EXPECT_NEAR(back.last.position.ground.x, 20.5f, 0.3f);
}

TEST(MeshCrowd, ALinkIsTakenOnlyWhenItPays) {
    for (const float extra_cost : {0.0f, 20.0f}) {
        const NavMesh mesh =
            baked(yard_with_a_hole(), {.links = {{{20, 0, 15}, {10, 0, 15}, true, extra_cost}}});
        const Trip trip(mesh, {{8, 15}, {22, 15}});
        EXPECT_EQ(trip.last.status, Status::arrived);
        EXPECT_EQ(trip.enters({{12, 12}, {18, 18}}), extra_cost == 0);
    }
}

}  // namespace
}  // namespace muster::testing
