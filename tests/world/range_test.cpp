// Orders that stop at a distance, and goals that are buildings.
#include "arena.hpp"

namespace muster::testing {
namespace {

ON_EITHER_LEVEL(Range);

using Statuses = std::vector<Status>;

constexpr std::array<Vec2, 4> sides{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
constexpr Vec2 middle{25, 25};

float gap_between(const Arena& arena, AgentId a, AgentId b) {
    return length(arena.at(a) - arena.at(b)) - arena.world.agent(a)->radius -
           arena.world.agent(b)->radius;
}

/// How many more stand north of the middle than south of it, or the reverse.
std::ptrdiff_t imbalance(const Arena& arena, std::span<const AgentId> ids) {
    const auto north =
        std::ranges::count_if(ids, [&](AgentId id) { return arena.at(id).y < middle.y; });
    return std::abs(2 * north - std::ssize(ids));
}

void expect_rest(Arena& arena, std::span<const AgentId> ids) {
    arena.run(3);
    arena.events.clear();
    arena.run(3);
    EXPECT_TRUE(arena.events.empty());
    EXPECT_TRUE(std::ranges::all_of(ids, [&](AgentId id) { return arena.speed(id) == 0; }));
}

TEST_P(Range, SentIntoABuildingEachEndsAtTheNearSide) {
    for (const bool hollow : {false, true}) {
        Arena arena(50, 50);
        arena.wall({20, 20, 30, 30});
        if (hollow) {
            must(arena.world.terrain()->set_cost({21, 21, 29, 29}, 1));
        }
        ready(arena, 0.5f);
        for (const Vec2 side : sides) {
            const AgentId id = arena.send(middle + side * 18 + perp(side) * 3, middle);
            arena.run(12);
            EXPECT_LT(length(arena.at(id) - (middle + side * 5.5f)), 1.5f)
                << side.x << " " << side.y;
            EXPECT_EQ(arena.speed(id), 0);
            EXPECT_EQ(arena.events_of(id), Statuses{Status::unreachable});
        }
    }
}

TEST_P(Range, SentToABuildingsRectangleEachArrivesAtTheNearSide) {
    for (const float within : {0.0f, 0.5f, 4.0f}) {
        Arena arena(50, 50);
        arena.wall({15, 22, 35, 28});
        ready(arena, 0.5f);
        for (const Vec2 side : sides) {
            const AgentId id = arena.add(middle + side * 20);
            must(arena.world.move_to_within(id, middle, within, {10, 3}));
            EXPECT_LT(arena.time_to_arrive(id), 10);
            const float wall = side.x != 0 ? 10 : 3;
            EXPECT_LT(length(arena.at(id) - (middle + side * (wall + 0.5f + within))), 0.5f);
            EXPECT_EQ(arena.events_of(id), Statuses{Status::arrived});
        }
    }
}

TEST_P(Range, ItGoesRoundAWallOnlyIfItCannotShootAcrossIt) {
    Arena arena(50, 50);
    arena.wall({21, 10, 22, 40});
    ready(arena, 0.5f);
    const AgentId archer = arena.add({5, 25});
    const AgentId swordsman = arena.add({5, 28});
    must(arena.world.move_to_within(archer, middle, 6));
    must(arena.world.move_to_within(swordsman, middle, 1));
    EXPECT_LT(arena.time_to_arrive(archer), 8);
    EXPECT_LT(arena.time_to_arrive(swordsman), 30);
    EXPECT_LT(arena.at(archer).x, 21);
    EXPECT_LE(length(arena.at(swordsman) - middle), 1.5f);
}

TEST_P(Range, ATargetThatCannotBeReachedIsReportedOnce) {
    Arena arena(50, 50);
    arena.wall({20, 20, 30, 30});
    ready(arena);
    const auto ids = add_block(arena.world, {.position = {10, 25}}, 9, 3);
    for (const AgentId id : ids) {
        must(arena.world.move_to_within(id, middle, 1));
    }
    arena.run(15);
    for (const AgentId id : ids) {
        EXPECT_EQ(arena.events_of(id), Statuses{Status::unreachable});
        EXPECT_LT(length(arena.at(id) - Vec2{19.5f, 25}), 5);
    }
    expect_rest(arena, ids);
}

TEST_P(Range, FortyFormAnArcRoundATowerWithinTenSecondsOfTheFirst) {
    Arena arena(50, 50);
    ready(arena);
    const AgentId tower = must(
        arena.world.add_agent({.position = middle, .radius = 1, .mobility = Mobility::immovable}));
    const auto ids = add_block(arena.world, {.position = {9, 25}}, 40, 7);
    for (const AgentId id : ids) {
        must(arena.world.seek(id, tower, 6));
    }
    arena.run_until(10, [&] { return arena.count(ids, Status::arrived) > 0; });
    EXPECT_LT(arena.run_until(30, [&] { return arena.count(ids, Status::arrived) == 40; }), 10);
    expect_rest(arena, ids);
    EXPECT_LE(imbalance(arena, ids), 6);
    for (const AgentId id : ids) {
        EXPECT_LE(gap_between(arena, id, tower), 6);
    }
}

TEST_P(Range, SixtyWhoHoldOnceInRangeFanOutToBothSides) {
    Arena arena(50, 50);
    ready(arena);
    const auto ids = add_block(arena.world, {.position = {11, 25}}, 60, 8);
    for (const AgentId id : ids) {
        must(arena.world.move_to_within(id, middle, 6));
    }
    std::vector<AgentId> holders;
    arena.run_until(30, [&] {
        for (const Event& event : arena.world.events()) {
            if (event.status == Status::arrived) {
                must(arena.world.hold(event.agent));
                holders.push_back(event.agent);
            }
        }
        return holders.size() == 30;
    });
    ASSERT_GE(holders.size(), 30);
    EXPECT_LE(imbalance(arena, holders), 6);
}

TEST_P(Range, TwelveWithAShortReachFillTheRingRoundATank) {
    Arena arena(50, 50);
    ready(arena);
    const AgentId tank =
        must(arena.world.add_agent({.position = middle, .radius = 1.2f, .team = 2}));
    const auto ids = add_block(arena.world, {.position = {15, 25}, .team = 1}, 12, 4);
    for (const AgentId id : ids) {
        must(arena.world.seek(id, tank, 0.5f));
    }
    EXPECT_LT(arena.run_until(30, [&] { return arena.count(ids, Status::arrived) == 12; }), 10);
    expect_rest(arena, ids);
    EXPECT_EQ(arena.at(tank), middle);
    for (const AgentId id : ids) {
        EXPECT_LE(gap_between(arena, id, tank), 0.5f);
    }
}

TEST_P(Range, ThoseWhoFindNoRoomWaitAtRestAndStepInWhenThereIs) {
    Arena arena(50, 50);
    ready(arena);
    const AgentId boss = must(arena.world.add_agent({.position = middle, .team = 2}));
    auto ids = add_block(arena.world, {.position = {15, 25}, .team = 1}, 30, 6);
    for (const AgentId id : ids) {
        must(arena.world.seek(id, boss, 0.3f));
    }
    arena.run(25);
    expect_rest(arena, ids);
    for (int wave = 0; wave < 10 && !ids.empty(); ++wave) {
        EXPECT_GE(arena.count(ids, Status::arrived), std::min<std::size_t>(ids.size(), 5));
        std::erase_if(ids, [&](AgentId id) {
            return arena.status(id) == Status::arrived && arena.world.remove_agent(id);
        });
        arena.run(5);
    }
    EXPECT_TRUE(ids.empty());
}

TEST_P(Range, EventsSayWhenItIsInRangeAndWhenItHasToMoveAgain) {
    for (const bool leads : {false, true}) {
        Arena arena(50, 50);
        ready(arena);
        const AgentId prey = arena.add({20, 25});
        const AgentId hunter = must(arena.world.add_agent({.position = {5, 25}}));
        const auto play = [&](float seconds) {
            arena.run_until(seconds, [&] {
                must(leads ? arena.world.pursue(hunter, prey, 2)
                           : arena.world.seek(hunter, prey, 2));
                return false;
            });
        };
        play(8);
        EXPECT_EQ(arena.events_of(hunter), Statuses{Status::arrived});
        must(arena.world.teleport(prey, {20, 10}));
        must(arena.world.move_to(prey, {48, 10}));
        play(25);
        EXPECT_EQ(arena.events_of(hunter),
                  (Statuses{Status::arrived, Status::moving, Status::arrived}));
        EXPECT_NEAR(gap_between(arena, hunter, prey), 1.5f, 0.5f);
    }
}

TEST_P(Range, WhenTheLastOfAGroupDiesItIsNoLongerInRange) {
    Arena arena;
    ready(arena);
    const AgentId prey = must(arena.world.add_agent({.position = {10, 10}, .group = Group{1}}));
    const AgentId hunter = arena.add({8, 10});
    must(arena.world.seek(hunter, Group{1}, 3));
    arena.run(1);
    must(arena.world.remove_agent(prey));
    arena.run(1);
    EXPECT_EQ(arena.events_of(hunter), (Statuses{Status::arrived, Status::moving}));
}

TEST(Ranges, ItWorksAtATenthAndAtTenTimesTheSize) {
    for (const float scale : {0.1f, 10.0f}) {
        Arena arena;
        arena.world = World(must(Terrain::create(50, 50, scale)));
        arena.dt = 1.0f / 30;
        const auto ids = add_block(
            arena.world,
            {.position = Vec2{9, 25} * scale, .radius = 0.4f * scale, .max_speed = 3 * scale}, 40,
            7);
        for (const AgentId id : ids) {
            must(arena.world.move_to_within(id, middle * scale, 7 * scale));
        }
        EXPECT_LT(arena.run_until(30, [&] { return arena.count(ids, Status::arrived) == 40; }), 14);
        expect_rest(arena, ids);
    }
}

TEST(Ranges, OneThatIsPutDownInRangeButInAWallWalksOut) {
    Arena arena;
    arena.wall({10, 10, 12, 12});
    arena.keeps_promises = false;
    const AgentId target = arena.add({8, 11});
    const AgentId id = arena.add({10.3f, 11});
    must(arena.world.seek(id, target, 5));
    for (int round = 0; round < 2; ++round) {
        arena.run(3);
        EXPECT_LE(arena.at(id).x, 9.5f);
        must(arena.world.teleport(id, {10.3f, 11}));
    }
}

TEST(Ranges, AFloorAboveIsNotInReachOfASword) {
    Arena arena;
    arena.keeps_promises = false;
    arena.world = World(baked(two_floors()));
    const AgentId above = must(arena.world.add_agent({.position = {25, 15, 4}}));
    const AgentId swordsman = must(arena.world.add_agent({.position = {25, 14, 0}}));
    const AgentId archer = must(arena.world.add_agent({.position = {25, 17, 0}}));
    must(arena.world.seek(swordsman, above, 0.5f));
    must(arena.world.seek(archer, above, 6));
    EXPECT_LT(arena.time_to_arrive(archer), 0.1f);
    EXPECT_LT(arena.time_to_arrive(swordsman), 30);
    EXPECT_NEAR(arena.world.agent(swordsman)->position.height, 4, 0.5f);
}

}  // namespace
}  // namespace muster::testing
