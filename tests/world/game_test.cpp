// What a game does to a world besides giving orders.
#include "world/arena.hpp"

namespace muster::testing {

TEST(Game, FindsTheNearestMemberOfAGroupWithinARange) {
    Arena arena;
    arena.add({10, 10});
    const AgentId far = must(arena.world.add_agent({.position = {15, 10}, .group = Group{1}}));
    const AgentId near = must(arena.world.add_agent({.position = {10, 13}, .group = Group{1}}));
    EXPECT_EQ(arena.world.nearest({10, 10}, Group{1}, 6), near);
    EXPECT_FALSE(arena.world.nearest({10, 10}, Group{1}, 2));
    EXPECT_FALSE(arena.world.nearest({10, 10}, Group{1}, -6));
    EXPECT_FALSE(arena.world.nearest({10, 10}, Group{2}, 6));
    EXPECT_FALSE(arena.world.nearest({std::nanf(""), 10}, Group{1}, 6));
    must(arena.world.remove_agent(near));
    EXPECT_EQ(arena.world.nearest({10, 10}, Group{1}, 6), far);
}

TEST(Game, AnAgentAtRestWalksOutOfAWallThatIsBuiltOnIt) {
    Arena arena;
    const AgentId id = arena.add({10.2f, 10.5f});
    arena.run_until(1, [] { return false; });
    arena.wall({9, 10, 10, 11});
    for (int step = 0; step < 120; ++step) {
        must(arena.world.step(arena.dt));
    }
    EXPECT_LE(wall_depth(*arena.world.terrain(), arena.at(id), 0.5), wall_tolerance);
}

TEST(Game, AnAgentGoesRoundOneOfTheGamesOwnThatStandsNearAWall) {
    Arena arena;
    arena.add({1.4f, 10}, Mobility::external);
    const AgentId id = arena.send({0.6f, 7}, {0.6f, 14});
    arena.run_until(10, [&] { return arena.status(id) == Status::arrived; });
    EXPECT_EQ(arena.status(id), Status::arrived);
}

}  // namespace muster::testing
