// Crowds that hold each other up, and crowds at their goals.
#include <algorithm>
#include <set>

#include "core/random.hpp"
#include "world/arena.hpp"

namespace muster::testing {
namespace {

bool all_arrived(const World& world) {
    return std::ranges::all_of(read_agents(world),
                               [](const Agent& agent) { return agent.status == Status::arrived; });
}

/// An army before a wall with a narrow door on its way, and a wide one 11 m to the side.
struct TwoDoors : Arena {
    explicit TwoDoors(float detour) : Arena(50, 40) {
        must(world.set_settings({.detour = detour}));
        wall({24, 0, 26, 14});
        wall({24, 15, 26, 24});
        wall({24, 28, 26, 40});
        for (int row = 0; row < 10; ++row) {
            for (int column = 0; column < 10; ++column) {
                send({6 + 1.3f * column, 5 + 1.3f * row}, {42, 12});
            }
        }
    }

    /// Notes who is in the wide door now, and returns how many have been there.
    std::size_t count_at_wide_door() {
        for (const AgentId id : world.agents()) {
            if (length(at(id) - Vec2{25, 26}) < 2) {
                strays.insert(id.index);
            }
        }
        return strays.size();
    }

    float time_to_pass() {
        return run_until(120, [&] {
            count_at_wide_door();
            return std::ranges::all_of(world.agents(), [&](AgentId id) { return at(id).x > 26; });
        });
    }

    std::set<std::uint32_t> strays;
};

}  // namespace

TEST(Queues, AnArmyTakesASecondDoorWhenTheFirstIsJammed) {
    TwoDoors free(CrowdSettings{}.detour);
    TwoDoors patient(0);
    EXPECT_LT(free.time_to_pass(), 0.85f * patient.time_to_pass());
    EXPECT_GT(free.strays.size(), patient.strays.size() + 15);
}

TEST(Queues, AWorldRestoredDuringDetoursGoesOnAsTheOriginalDoes) {
    TwoDoors arena(CrowdSettings{}.detour);
    ASSERT_LT(arena.run_until(30, [&] { return arena.count_at_wide_door() >= 5; }), 30);
    std::vector<std::byte> bytes;
    arena.world.snapshot(bytes);
    Arena copy(1, 1);
    must(copy.world.restore(bytes));
    arena.run(4);
    copy.run(4);
    EXPECT_EQ(copy.world.state_hash(), arena.world.state_hash());
}

TEST(Queues, TwoThatAreWedgedAbreastInADoorGetThrough) {
    for (const float lead : {0.0f, 0.001f, 0.01f, 0.05f}) {
        Arena arena;
        arena.wall({20, 0, 22, 19});
        arena.wall({20, 21, 22, 40});
        arena.send({19.8f + lead, 19.49f}, {35, 20});
        arena.send({19.8f, 20.51f}, {35, 20});
        EXPECT_LT(arena.run_until(30, [&] { return all_arrived(arena.world); }), 15) << lead;
    }
}

TEST(Queues, OneThatWasHeldInACornerLeavesAsSoonAsItIsFree) {
    for (const float held_for : {5.0f, 15.0f, 25.0f, 35.0f}) {
        Arena arena;
        arena.wall({20, 0, 40, 20});
        arena.wall({21, 20, 40, 21});
        const AgentId held = arena.send({20.49f, 20.51f}, {5, 20.51f});
        const AgentId first = arena.add({19.47f, 20.51f}, Mobility::external);
        const AgentId second = arena.add({20.3f, 21.52f}, Mobility::external);
        arena.run(held_for);
        must(arena.world.remove_agent(first));
        must(arena.world.remove_agent(second));
        EXPECT_LT(arena.time_to_arrive(held), 9.5f) << held_for;
    }
}

TEST(Queues, AColumnDoesNotCarryOffOneThatCrossesIt) {
    for (const float start : {10.0f, 11.0f, 12.0f, 13.0f}) {
        Arena arena(80, 80);
        for (int row = 0; row < 6; ++row) {
            for (int column = 0; column < 10; ++column) {
                arena.send({2 + 1.2f * column, 17 + 1.2f * row}, {60, 20});
            }
        }
        const AgentId lone = arena.send({16, start}, {16, 78});
        float farthest = 0;
        arena.run_until(30, [&] {
            farthest = std::max(farthest, arena.at(lone).x - 16);
            return arena.at(lone).y > 30;
        });
        EXPECT_LT(farthest, 10) << start;
    }
}

TEST(Queues, OneInANookComesOutForTheOneThatIsSentThere) {
    for (int start = 0; start < 20; ++start) {
        Arena arena;
        arena.wall({20, 0, 40, 20});
        arena.wall({0, 21, 40, 40});
        arena.wall({21, 20, 40, 21});
        const auto send = [&](Vec2 from, Vec2 to) {
            const AgentId id = must(arena.world.add_agent({.position = from}));
            must(arena.world.move_to(id, to));
            return id;
        };
        const AgentId out = send({20.5f, 20.5f}, {18.5f, 20.5f});
        const AgentId in =
            send({19.3f + 0.01f * start, 20.3f + 0.05f * (start % 5)}, {20.5f, 20.5f});
        const auto swapped = [&] { return arena.at(out).x < 18.6f && arena.at(in).x > 20.4f; };
        EXPECT_LT(arena.run_until(20, swapped), 12) << start;
    }
}

TEST(Queues, AgentsWhoseOwnGoalsOverlapAllComeToRest) {
    Random random(1);
    Arena arena;
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 10; ++column) {
            arena.send({10 + 2.0f * column, 10 + 2.0f * row},
                       {random.between(10, 30), random.between(10, 30)});
        }
    }
    arena.run(70);
    const std::vector<Agent> before = read_agents(arena.world);
    arena.run(5);
    const std::vector<Agent> after = read_agents(arena.world);
    for (std::size_t i = 0; i < after.size(); ++i) {
        ASSERT_EQ(after[i].status, Status::arrived);
        ASSERT_EQ(after[i].position.ground, before[i].position.ground);
    }
}

}  // namespace muster::testing
