// Agents on links and on slopes.
#include <gtest/gtest.h>

#include "support/contact_check.hpp"
#include "support/mesh_levels.hpp"

namespace muster::testing {
namespace {

/// An agent halfway along a link from a floor to a terrace.
class OnALink : public ::testing::Test {
protected:
    static NavMesh terraces() {
        MeshGeometry geometry = slabs({{{0, 0}, {15, 15}}});
        add_ramp(geometry, {{20, 0}, {35, 15}}, 3, 3);
        return baked(geometry, {.links = {{{15, 0, 7}, {20, 3, 7}}}});
    }

    OnALink() {
        must(world.move_to(id, {30, 7, 3}));
        while (agent().position.ground.x < 17 && world.step_count() < 600) {
            run(1);
        }
    }

    [[nodiscard]] Agent agent() const { return must(world.agent(id)); }
    void run(int steps) {
        for (; steps > 0; --steps) {
            must(world.step(1.0f / 60));
        }
    }

    World world{terraces()};
    AgentId id = must(world.add_agent({.position = {12, 7}}));
};

TEST_F(OnALink, AWishedVelocityIsTakenUpOnLanding) {
    must(world.drive(id, {0, 1}));
    run(180);
    EXPECT_NEAR(agent().position.height, 3, 0.2f);
    EXPECT_NEAR(length(agent().velocity - Vec2{0, 1}), 0, 0.01f);
}

TEST_F(OnALink, ATeleportEndsTheLinkAndADrivenAgentDrivesOn) {
    must(world.drive(id, {0, 1}));
    must(world.teleport(id, {3, 3}));
    run(60);
    EXPECT_NEAR(length(agent().position.ground - Vec2{3, 4}), 0, 0.1f);
    EXPECT_NEAR(agent().position.height, 0, 0.2f);
}

TEST_F(OnALink, AnAgentThatIsTeleportedGoesOnToItsGoalFromThere) {
    must(world.teleport(id, {33, 7, 3}));
    run(120);
    EXPECT_EQ(agent().status, Status::arrived);
}

TEST_F(OnALink, ANewGoalIsWalkedToFromTheExit) {
    must(world.move_to(id, {12, 3}));
    run(480);
    EXPECT_EQ(agent().status, Status::arrived);
    EXPECT_NEAR(length(agent().position.ground - Vec2{12, 3}), 0, 0.05f);
}

TEST(OnASlope, AgentsThatMeetHeadOnNeverOverlapWhateverTheirSizeAndStep) {
    for (const float angle : {degrees(39), degrees(70)}) {
        const Vec2 uphill = direction_of(angle);
        const float slope = uphill.y / uphill.x;
        MeshGeometry geometry;
        add_ramp(geometry, {{0, 0}, {30, 9}}, 0, 30 * slope);
        const NavMesh mesh = must(NavMesh::bake(geometry, {.max_climb = 1.5f, .max_slope = 1.3f}));
        for (const float radius : {0.4f, 2.0f}) {
            for (const float dt : {1.0f / 60, 0.5f, 1.0f}) {
                for (const float start : {3.0f, 3.7f, 4.4f}) {
                    World world(mesh);
                    for (const auto& [x, speed] : {std::pair{start, 3.0f}, {27.0f, -3.0f}}) {
                        const AgentDef def{.position = {x, 4.5f, x * slope}, .radius = radius};
                        must(world.drive(must(world.add_agent(def)), {speed, 0}));
                    }
                    for (int step = 0; static_cast<float>(step) * dt < 8; ++step) {
                        must(world.step(dt));
                        ASSERT_EQ(deepest_overlap(read_agents(world)), 0)
                            << angle << ' ' << radius << ' ' << dt << ' ' << start;
                    }
                }
            }
        }
    }
}

TEST(OnASlope, ALargeAgentPassesUnderOneAtTheEdgeOfADeck) {
    World world(baked(two_floors()));
    const AgentId above = must(world.add_agent({.position = {22.6f, 12, 4}, .radius = 2}));
    const AgentId below = must(world.add_agent({.position = {14, 12}, .radius = 2}));
    must(world.move_to(below, {27, 12}));
    for (int step = 0; step < 360; ++step) {
        must(world.step(1.0f / 60));
        ASSERT_EQ(must(world.agent(above)).velocity, Vec2{});
    }
    EXPECT_EQ(must(world.status(below)), Status::arrived);
}

}  // namespace
}  // namespace muster::testing
