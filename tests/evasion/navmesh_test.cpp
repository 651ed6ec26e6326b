#include <gtest/gtest.h>

#include "muster/world.hpp"
#include "muster/world_evaders.hpp"
#include "support/mesh_levels.hpp"
#include "support/must.hpp"

namespace muster {
namespace {

TEST(EvaderOnAMesh, IgnoresAThreatOnAnotherFloorButNotOneUpASlope) {
    const NavMesh mesh = testing::baked(testing::two_floors());
    const auto flees = [&](Place prey, Place threat) {
        const std::array threats{Threat{threat, {-3, 0}}};
        return Evader().update({.position = prey}, threats, 0.1f, &mesh)->fleeing;
    };
    EXPECT_TRUE(flees({24, 12, 0}, {27, 12, 0}));
    EXPECT_FALSE(flees({24, 12, 0}, {27, 12, 4}));
    EXPECT_TRUE(flees({11, 2.5f, 1}, {17, 2.5f, 3}));
}

TEST(EvaderOnAMesh, OutrunsTwoChasersRoundAHole) {
    World world(testing::baked(testing::yard_with_a_hole()));
    const AgentId prey =
        world.add_agent({.position = {6, 15}, .max_speed = 4, .max_accel = 100}).value();
    const std::vector chasers{world.add_agent({.position = {25, 5}}).value(),
                              world.add_agent({.position = {25, 15}}).value()};
    must(world.evaders().evade(prey, {.agents = chasers}));
    for (const AgentId chaser : chasers) {
        must(world.seek(chaser, prey));
    }
    for (int step = 0; step < 900; ++step) {
        must(world.step(1.0f / 30));
        for (const AgentId chaser : chasers) {
            ASSERT_GT(
                length(world.agent(chaser)->position.ground - world.agent(prey)->position.ground),
                1)
                << step;
        }
    }
}

}  // namespace
}  // namespace muster
