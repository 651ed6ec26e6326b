// Small scenes that crowd libraries are known to get wrong.
#include "core/trig.hpp"
#include "world/arena.hpp"

namespace muster::testing {

TEST(Situations, AWalkerGoesRoundAnArcOfImmovableAgents) {
    Arena arena;
    for (int i = -3; i <= 3; ++i) {
        arena.add(Vec2{20, 20} + direction_of(degrees(25) * i) * 2.5f, Mobility::immovable);
    }
    // The best way is a little longer than the straight 20 m, or 10 s.
    EXPECT_LT(arena.time_to_arrive(arena.send({10, 20}, {30, 20})), 13);
    // Also from deep inside the arc.
    EXPECT_LT(arena.time_to_arrive(arena.send({21, 20}, {27, 20})), 10);
}

TEST(Situations, AWalkerPassesAnImmovableAgentOnTheOpenSide) {
    for (const float from_wall : {0.6f, 1.1f}) {
        for (const bool north : {true, false}) {
            Arena arena;
            const auto y = [&](float gap) { return north ? gap : 40 - gap; };
            arena.add({20, y(from_wall)}, Mobility::immovable);
            EXPECT_LT(arena.time_to_arrive(arena.send({10, y(0.55f)}, {30, y(0.55f)})), 12);
        }
    }
}

TEST(Situations, AgentsOnOneSpotPartAndOneInAWallLeavesIt) {
    Arena arena;
    arena.wall({2, 2, 6, 6});
    for (int i = 0; i < 50; ++i) {
        arena.add({20, 20});
    }
    arena.add({3.5f, 4});
    arena.keeps_promises = false;
    arena.run(3);
    arena.keeps_promises = true;
    arena.run(8);
    for (const Agent& agent : read_agents(arena.world)) {
        EXPECT_LT(length(agent.position.ground - Vec2{20, 20}), 26);
        ASSERT_EQ(length(agent.velocity), 0);
    }
}

TEST(Situations, AForcedOverlapNeverDeepens) {
    Arena arena;
    arena.send({20, 20}, {30, 20});
    arena.send({20.4f, 20}, {10, 20});
    arena.keeps_promises = false;
    double depth = deepest_overlap(read_agents(arena.world));
    for (int step = 0; step < 90; ++step) {
        arena.step();
        const double before = std::exchange(depth, deepest_overlap(read_agents(arena.world)));
        ASSERT_LE(depth, before);
    }
    EXPECT_EQ(depth, 0);
}

TEST(Situations, IdleAgentsMakeWayAndReturn) {
    for (const float spacing : {1.05f, 1.2f, 1.5f}) {
        Arena arena;
        std::vector<std::pair<AgentId, Vec2>> idle;
        for (int row = 0; row < 6; ++row) {
            for (int column = 0; column < 6; ++column) {
                const Vec2 place = Vec2{20, 20} + Vec2{column - 2.5f, row - 2.5f} * spacing;
                idle.emplace_back(arena.add(place), place);
            }
        }
        EXPECT_LT(arena.time_to_arrive(arena.send({10, 20.3f}, {30, 20.3f})), 15);
        arena.run(10);
        for (const auto& [id, place] : idle) {
            EXPECT_LT(length(arena.at(id) - place), 0.1f) << spacing;
            EXPECT_EQ(arena.speed(id), 0);
        }
    }
}

TEST(Situations, CirclesOfTwoToThirtySwapSides) {
    for (int count = 2; count <= 30; ++count) {
        Arena arena;
        std::vector<AgentId> ids;
        for (int i = 0; i < count; ++i) {
            const Vec2 spoke = direction_of(2 * pi * i / count) * std::max(5.0f, 0.2f * count);
            ids.push_back(arena.send(Vec2{20, 20} + spoke, Vec2{20, 20} - spoke));
        }
        const auto all_arrived = [&] {
            return std::ranges::all_of(
                ids, [&](AgentId id) { return arena.status(id) == Status::arrived; });
        };
        EXPECT_LT(arena.run_until(30, all_arrived), count == 2 ? 6 : 30) << count;
    }
}

TEST(Situations, APillarDeadAheadIsPassedAtOnce) {
    for (const bool round : {true, false}) {
        Arena arena;
        if (round) {
            must(arena.world.add_agent(
                {.position = {20, 20}, .radius = 2, .mobility = Mobility::immovable}));
        } else {
            arena.wall({18, 18, 22, 22});
        }
        const AgentId walker = arena.send({10, 20}, {30, 20});
        arena.run(1);
        EXPECT_GT(std::abs(arena.at(walker).y - 20), 0.25f);
        EXPECT_LT(arena.time_to_arrive(walker), 10.5f);
    }
}

TEST(Situations, OthersDoAllTheAvoidingForAnAgentThatTheGameMoves) {
    Arena arena;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 5; ++column) {
            arena.add({18 + 1.3f * column, 18.7f + 1.3f * row});
        }
    }
    const AgentId hero = arena.add({10, 20}, Mobility::external);
    for (int step = 1; step <= 600; ++step) {
        const Vec2 next{10 + 2 * arena.dt * step, 20};
        must(arena.world.place(hero, next));
        arena.step();
        ASSERT_EQ(arena.at(hero), next);
    }
}

TEST(Situations, AGoalInASealedRoomOrAWallEndsAtTheNearestPlace) {
    for (const Vec2 goal : {Vec2{23, 20}, Vec2{20.4f, 20}}) {
        Arena arena;
        arena.wall({20, 10, 36, 30});
        must(arena.world.terrain()->set_cost({21, 11, 35, 29}, 1));
        const AgentId walker = arena.send({5, 25}, goal);
        arena.run(12);
        EXPECT_EQ(arena.status(walker), Status::unreachable);
        EXPECT_LT(length(arena.at(walker) - Vec2{19.5f, 20}), 0.6f);
        EXPECT_EQ(arena.speed(walker), 0);
        ASSERT_EQ(arena.events.size(), 1);
        EXPECT_EQ(arena.events[0].status, Status::unreachable);

        arena.wall({0, 0, 1, 1});
        must(arena.world.terrain()->set_cost({20, 10, 21, 30}, 1));
        EXPECT_LT(arena.time_to_arrive(walker), 5);
    }
}

TEST(Situations, ABodyGetsThroughADoorThatItFitsExactly) {
    Arena arena;
    arena.wall({20, 0, 23, 20});
    arena.wall({20, 21, 23, 40});
    EXPECT_LT(arena.time_to_arrive(arena.send({14, 16}, {29, 24})), 13);
}

TEST(Situations, ManyAgentsWithNearlyOneGoalComeToRest) {
    Arena arena;
    for (int i = 0; i < 30; ++i) {
        arena.send({2 + 1.2f * i, 5}, {20 + 0.01f * i, 20});
    }
    arena.run(60);
    for (const Agent& agent : read_agents(arena.world)) {
        ASSERT_EQ(agent.status, Status::arrived);
        ASSERT_EQ(length(agent.velocity), 0);
    }
}

TEST(Situations, ACrowdComesToRestRoundAGoalWithNoRoomForIt) {
    Arena arena;
    arena.wall({20, 0, 40, 19});
    arena.wall({20, 21, 40, 40});
    for (int i = 0; i < 30; ++i) {
        arena.send({5, 2 + 1.2f * i}, {39, 20});
    }
    arena.run(90);
    for (const Agent& agent : read_agents(arena.world)) {
        ASSERT_EQ(agent.status, Status::arrived);
        ASSERT_EQ(length(agent.velocity), 0);
    }
}

}  // namespace muster::testing
