// Teams, and holding ground.
#include "arena.hpp"

namespace muster::testing {
namespace {

ON_EITHER_LEVEL(Teams);

/// A wall with a ramp 5 m wide, five defenders across it, and twenty who want to get through.
struct Ramp : Arena {
    explicit Ramp(bool has_gap) : Arena(50, 40) {
        wall({24, 0, 27, 12});
        wall({24, 17, 27, has_gap ? 24 : 40});
        wall({24, 27, 27, 40});
    }
    void play(std::uint8_t attacking_team, bool hold = false) {
        for (int k = 0; k < 5; ++k) {
            posts.push_back({25.5f, 12.7f + 0.9f * static_cast<float>(k)});
            defenders.push_back(must(world.add_agent({.position = posts.back(), .team = 1})));
            must(hold ? world.hold(defenders.back()) : Result<>{});
        }
        attackers = add_block(world, {.position = {12, 14.5f}, .team = attacking_team}, 20, 5);
        for (const AgentId id : attackers) {
            must(world.move_to(id, {40, 14.5f}));
        }
        run_until(45, [&] {
            for (std::size_t k = 0; k < posts.size(); ++k) {
                farthest_moved = std::max(farthest_moved, length(at(defenders[k]) - posts[k]));
            }
            return count(attackers, Status::arrived) == 20;
        });
    }
    [[nodiscard]] std::ptrdiff_t through() const {
        return std::ranges::count_if(attackers, [&](AgentId id) { return at(id).x > 27; });
    }

    std::vector<Vec2> posts;
    std::vector<AgentId> defenders;
    std::vector<AgentId> attackers;
    float farthest_moved = 0;
};

TEST_P(Teams, FiveIdleDefendersStopTwentyEnemies) {
    Ramp ramp(false);
    ready(ramp);
    ramp.play(2);
    EXPECT_EQ(ramp.through(), 0);
    EXPECT_LT(ramp.farthest_moved, 0.05f);
    EXPECT_GE(ramp.count(ramp.attackers, Status::stuck), 15);
}

TEST_P(Teams, FriendsAndThoseOfNoTeamPass) {
    for (const std::uint8_t team : {1, 0}) {
        Ramp ramp(false);
        ready(ramp);
        ramp.play(team);
        EXPECT_EQ(ramp.count(ramp.attackers, Status::arrived), 20);
    }
}

TEST_P(Teams, EnemiesAllTakeAGapElevenMetresOff) {
    Ramp ramp(true);
    ready(ramp);
    ramp.play(2);
    EXPECT_EQ(ramp.count(ramp.attackers, Status::arrived), 20);
    EXPECT_LT(ramp.farthest_moved, 0.05f);
}

TEST_P(Teams, FriendsGoRoundThoseWhoHold) {
    Ramp ramp(true);
    ready(ramp);
    ramp.play(1, true);
    EXPECT_EQ(ramp.count(ramp.attackers, Status::arrived), 20);
    EXPECT_EQ(ramp.farthest_moved, 0);
}

TEST_P(Teams, AnIdleEnemyTankBlocksAWorkerInACorridorUntilItChangesSides) {
    Arena arena(40, 9);
    arena.wall({0, 0, 40, 3});
    arena.wall({0, 6, 40, 9});
    ready(arena);
    AgentDef def{.position = {15, 4.5f}, .radius = 1.3f, .team = 2};
    const AgentId tank = must(arena.world.add_agent(def));
    const AgentId worker = must(arena.world.add_agent({.position = {3, 4.5f}, .team = 1}));
    must(arena.world.move_to(worker, {30, 4.5f}));
    arena.run(20);
    EXPECT_LT(length(arena.at(tank) - Vec2{15, 4.5f}), 0.05f);
    EXPECT_EQ(arena.status(worker), Status::stuck);

    def.team = 1;
    must(arena.world.set_definition(tank, def));
    EXPECT_LT(arena.time_to_arrive(worker), 60);
}

TEST_P(Teams, EnemiesUnderWaySidestepEachOther) {
    Arena arena(50, 30);
    ready(arena);
    auto all = add_block(arena.world, {.position = {10, 15}, .team = 1}, 20, 5);
    for (const AgentId id : add_block(arena.world, {.position = {44, 15}, .team = 2}, 20, 5)) {
        all.push_back(id);
    }
    for (const AgentId id : all) {
        must(arena.world.move_to(id, arena.at(id) + Vec2{arena.at(id).x < 25 ? 34.0f : -34.0f, 0}));
    }
    // Alone, each would take 12 s.
    EXPECT_LT(arena.run_until(60, [&] { return arena.count(all, Status::arrived) == 40; }), 25);
}

TEST_P(Teams, OneThatHoldsStopsDeadAndACrowdDoesNotMoveIt) {
    Arena arena;
    ready(arena);
    const AgentId holder = arena.send({15, 20}, {35, 20});
    const auto crowd = add_block(arena.world, {.position = {12, 20}, .priority = 8}, 40, 8);
    for (const AgentId id : crowd) {
        must(arena.world.move_to(id, {30, 20}));
    }
    arena.run(1);
    const Vec2 post = arena.at(holder);
    arena.run_until(20, [&] {
        must(arena.world.hold(holder));
        return arena.at(holder) != post;
    });
    EXPECT_EQ(arena.at(holder), post);
    EXPECT_EQ(arena.count(crowd, Status::arrived), 40);
    EXPECT_EQ(must(arena.world.order(holder)).kind, AgentOrder::Kind::hold);

    must(arena.world.move_to(holder, {15, 5}));
    EXPECT_LT(arena.time_to_arrive(holder), 12);
}

TEST_P(Teams, AShortHoldCostsNoNewSearch) {
    Arena arena;
    arena.wall({19, 0, 21, 34});
    ready(arena);
    const AgentId id = arena.send({5, 5}, {35, 5});
    for (int swing = 0; swing < 10; ++swing) {
        arena.run(0.5f);
        must(arena.world.hold(id));
        arena.run(1);
        must(arena.world.move_to(id, {35, 5}));
        arena.step();
        EXPECT_GT(arena.speed(id), 0);
    }
}

TEST(Hold, OneThatIsPutInAWallOrOnAnotherWhoHoldsStillGetsClear) {
    Arena arena;
    arena.wall({10, 10, 12, 12});
    arena.keeps_promises = false;
    for (const Vec2 at : {Vec2{10.2f, 11}, Vec2{20, 20}, Vec2{20.3f, 20}}) {
        must(arena.world.hold(arena.add(at)));
    }
    arena.run(3);
    arena.keeps_promises = true;
    arena.run(1);
    EXPECT_TRUE(arena.keeps_promises);
}

TEST(Hold, GivesWayOnlyToOneThatIsWedgedInsideIt) {
    for (const float x : {1.1f, 20.0f}) {
        Arena arena;
        arena.keeps_promises = false;
        const AgentId guard = arena.add({x, x});
        must(arena.world.hold(guard));
        arena.run(1);
        const AgentId intruder = arena.add({x - 0.59f, x - 0.59f});
        arena.run(3);
        EXPECT_GE(length(arena.at(guard) - arena.at(intruder)), 1);
        EXPECT_EQ(arena.at(guard) == (Vec2{x, x}), x == 20) << "in the open, the intruder moves";
    }
}

}  // namespace
}  // namespace muster::testing
