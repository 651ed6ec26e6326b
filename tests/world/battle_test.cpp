// The battle of the examples, as a player would judge it.
#include "../../examples/battle/battle.hpp"

#include <map>

#include "arena.hpp"

namespace muster::testing {
namespace {

/// The middle of those of a team whose distance from the battle's axis is in a range.
Vec2 middle_of(const World& world, std::uint8_t team, float least_aside = 0,
               float most_aside = 99) {
    Vec2 sum;
    float count = 0;
    for (const Agent& agent : read_agents(world)) {
        const float aside = std::abs(agent.position.ground.y - 32);
        if (agent.team == team && aside >= least_aside && aside <= most_aside) {
            sum += agent.position.ground;
            ++count;
        }
    }
    return sum / count;
}

TEST(Battle, AFrontFormsAndWrapsRoundWithoutSlidingOrWheeling) {
    battle::Battle game;
    const World& world = game.world();
    std::size_t most_holding = 0;
    for (int step = 1; step <= 450; ++step) {
        std::map<AgentId, Vec2> posts;
        for (const AgentId id : world.agents()) {
            if (world.order(id)->kind == AgentOrder::Kind::hold) {
                posts[id] = world.agent(id)->position.ground;
            }
        }
        most_holding = std::max(most_holding, posts.size());
        game.step();
        for (const auto& [id, post] : posts) {
            ASSERT_TRUE(!world.agent(id) || world.agent(id)->position.ground == post);
        }
        ASSERT_EQ(deepest_overlap(read_agents(world)), 0);
        const Vec2 axis = middle_of(world, 2) - middle_of(world, 1);
        ASSERT_LT(std::abs(axis.y), 0.35f * axis.x) << "in step " << step;
        if (step == 240) {
            EXPECT_GT(middle_of(world, 1, 9).x, middle_of(world, 1, 0, 4).x + 1);
        }
    }
    EXPECT_GT(most_holding, 120);
    EXPECT_LT(world.agent_count(), 250);
}

}  // namespace
}  // namespace muster::testing
