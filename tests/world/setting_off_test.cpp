// Many orders in one step, which is more than one step can search for.
#include "core/random.hpp"
#include "world/arena.hpp"

namespace muster::testing {
namespace {

ON_EITHER_LEVEL(SettingOff);

constexpr int side = 160;

/// Blocks of 3 × 3 cells, on a pitch of 8.
void build_blocks(Arena& arena) {
    for (int y = 4; y < side; y += 8) {
        for (int x = 4; x < side; x += 8) {
            arena.wall({x, y, x + 3, y + 3});
        }
    }
}

/// From the crossings of the western half, each to a goal of its own in the east.
std::vector<AgentId> send_across(Arena& arena) {
    Random random(1);
    std::vector<AgentId> ids;
    for (int y = 0; y < side; y += 8) {
        for (int x = 0; x < side / 2; x += 8) {
            const Vec2 from{static_cast<float>(x) + 1.5f, static_cast<float>(y) + 1.5f};
            ids.push_back(arena.send(
                from, {side - 7.5f + random.between(0, 2), random.between(1, side - 1)}));
        }
    }
    return ids;
}

TEST_P(SettingOff, EveryoneMovesWithinThreeStepsAndGetsOn) {
    Arena arena(side, side);
    build_blocks(arena);
    must(arena.world.terrain()->set_field_settings({.cells_per_step = 20'000}));
    ready(arena, 0.5f);
    const std::vector<AgentId> ids = send_across(arena);
    const std::vector<Agent> before = read_agents(arena.world);
    arena.run(2.5f * arena.dt);
    EXPECT_EQ(std::ranges::count(ids, 0.0f, [&](AgentId id) { return arena.speed(id); }), 0);
    arena.run(4);
    for (const AgentId id : ids) {
        EXPECT_GT(length(arena.at(id) - before[id.index].position.ground), 6) << id.index;
    }
}

TEST_P(SettingOff, SearchesThatAreUnderWayGoOnBitForBitOnAnyThreadsAndAfterARestore) {
    Arena arena(side, side);
    build_blocks(arena);
    must(arena.world.terrain()->set_field_settings({.cells_per_step = 20'000}));
    ready(arena, 0.5f);
    send_across(arena);
    must(arena.world.set_execution({.threads = 1}));
    arena.run(1.5f * arena.dt);
    std::vector<std::byte> bytes;
    arena.world.snapshot(bytes);
    arena.run(1);
    const std::uint64_t hash = arena.world.state_hash();

    must(arena.world.restore(bytes));
    arena.run(1);
    EXPECT_EQ(arena.world.state_hash(), hash);

    arena.world = arena.baked_from ? World(mesh_like(*arena.baked_from, 0.5f))
                                   : World(must(Terrain::create(3, 3)));
    must(arena.world.set_execution({.threads = 3}));
    must(arena.world.restore(bytes));
    arena.run(1);
    EXPECT_EQ(arena.world.state_hash(), hash);
}

TEST(AGuessAtTheWay, LastsUnderASecondAndKeepsOutOfWalls) {
    Arena arena(600, 600);
    arena.wall({12, 0, 13, 100});
    must(arena.world.terrain()->set_field_settings({.cells_per_step = 1000}));
    // A wider body has to wait for a survey of the whole map.
    const AgentId id =
        must(arena.world.add_agent({.position = {10, 10}, .radius = 1.2f, .max_speed = 2}));
    must(arena.world.move_to(id, {100, 10}));
    arena.run(0.5f);
    EXPECT_GT(arena.speed(id), 1);
    arena.run(0.5f);
    EXPECT_LT(arena.speed(id), 0.2f);
    EXPECT_LT(arena.time_to_arrive(id, 240), 240);
}

}  // namespace
}  // namespace muster::testing
