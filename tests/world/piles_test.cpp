// Agents that the game puts on one point.
#include "world/arena.hpp"

namespace muster::testing {
namespace {

ON_EITHER_LEVEL(Piles);

std::vector<AgentId> add_pile(Arena& arena, Vec2 at, int count) {
    arena.keeps_promises = false;
    std::vector<AgentId> ids(count);
    std::ranges::generate(ids, [&] { return arena.add(at); });
    return ids;
}

float time_to_part(Arena& arena, float limit) {
    return arena.run_until(limit, [&] {
        return arena.world.step_count() % 15 == 0 && deepest_overlap(read_agents(arena.world)) == 0;
    });
}

TEST_P(Piles, OfAnySizePartInSecondsInTheOpenAndInACornerAndComeToRest) {
    for (const auto& [count, at, seconds] : {std::tuple{5, Vec2{30, 30}, 3.0f},
                                             {20, {1, 1}, 10},
                                             {50, {30, 30}, 6},
                                             {50, {1, 1}, 12},
                                             {500, {30, 30}, 15}}) {
        Arena arena(60, 60);
        ready(arena, 0.5f);
        const std::vector<AgentId> ids = add_pile(arena, at, count);
        EXPECT_LT(time_to_part(arena, seconds), seconds) << count;
        arena.keeps_promises = true;
        arena.run(5);
        for (const AgentId id : ids) {
            ASSERT_LT(arena.speed(id), 0.05f) << count;
        }
    }
}

TEST_P(Piles, EnterNeitherWallsNorThoseWhoStandBy) {
    Arena arena(40, 40);
    arena.wall({22, 10, 23, 30});
    ready(arena, 0.5f);
    const std::array bystanders{arena.add({18.9f, 20}), arena.add({20, 23}, Mobility::immovable)};
    const std::vector<AgentId> ids = add_pile(arena, {20, 20}, 200);
    for (int step = 0; step < 300; ++step) {
        arena.step();
        ASSERT_TRUE(arena.are_clear_of_walls(read_agents(arena.world))) << step;
        for (const AgentId bystander : bystanders) {
            for (const AgentId id : ids) {
                ASSERT_GE(length(arena.at(id) - arena.at(bystander)), 1) << step;
            }
        }
    }
}

TEST_P(Piles, CarryOutTheirOrdersAfterwardAndSurviveASnapshot) {
    Arena arena(80, 40);
    ready(arena, 0.5f);
    const std::vector<AgentId> ids = add_pile(arena, {20, 20}, 100);
    for (const AgentId id : ids) {
        must(arena.world.move_to(id, {60, 20}));
    }
    arena.run(1);
    std::vector<std::byte> bytes;
    arena.world.snapshot(bytes);
    arena.run(5);
    const std::uint64_t hash = arena.world.state_hash();
    must(arena.world.restore(bytes));
    arena.run(5);
    EXPECT_EQ(arena.world.state_hash(), hash);
    EXPECT_LT(arena.run_until(60, [&] { return arena.count(ids, Status::arrived) == 100; }), 60);
    EXPECT_EQ(deepest_overlap(read_agents(arena.world)), 0);
}

}  // namespace
}  // namespace muster::testing
