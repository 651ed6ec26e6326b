// Live agents that change, are put away, fly, and are moved by the game.
#include "arena.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"

namespace muster::testing {
namespace {

ON_EITHER_LEVEL(Changes);

using Kind = AgentOrder::Kind;

auto fields_of(const AgentDef& d) {
    return std::tuple(d.radius, d.max_speed, d.max_accel, d.mobility, d.solid, d.layers, d.priority,
                      d.group, d.movement_class, d.team, d.flies, d.user_data);
}

template <class Change>
void change(World& world, AgentId id, Change edit) {
    AgentDef def = must(world.definition(id));
    edit(def);
    must(world.set_definition(id, def));
}

TEST(Definitions, EveryFieldReadsBackAsItWasSetAndSurvivesASnapshot) {
    Arena arena;
    must(arena.world.terrain()->add_movement_class({}));
    const AgentId id = arena.add({5, 5});
    Random random(1);
    for (int round = 0; round < 200; ++round) {
        AgentDef def{.radius = random.between(0.1f, 2),
                     .max_speed = random.between(0, 9),
                     .max_accel = random.between(1, 9)};
        def.mobility = static_cast<Mobility>(random.below(3));
        def.solid = random.below(2) == 0;
        def.layers = random.below(3);
        def.priority = random.below(17) - 8;
        def.group = static_cast<Group>(random.below(3));
        def.movement_class = random.below(2);
        def.team = random.below(256);
        def.flies = random.below(2) == 0;
        def.user_data = scramble(round);
        must(arena.world.set_definition(id, def));
        std::vector<std::byte> bytes;
        arena.world.snapshot(bytes);
        must(arena.world.restore(bytes));
        ASSERT_EQ(fields_of(must(arena.world.definition(id))), fields_of(def));
        ASSERT_EQ(must(arena.world.nearest({5, 5}, def.group, 1)), id);
        ASSERT_EQ(arena.world.agent(id)->user_data, def.user_data);
    }
}

TEST_P(Changes, OneThatGrowsInEveryFrameWalksOnAndTakesTheWiderDoor) {
    Arena arena;
    arena.wall({19, 0, 21, 9});
    arena.wall({19, 11, 21, 28});
    arena.wall({19, 34, 21, 40});
    ready(arena);
    const AgentId id = arena.send({4, 10}, {35, 10});
    arena.run_until(2, [&] {
        change(arena.world, id, [](AgentDef& def) { def.radius += 0.015f; });
        return false;
    });
    EXPECT_GT(length(arena.at(id) - Vec2{4, 10}), 3);
    EXPECT_LT(arena.time_to_arrive(id), 35);
}

TEST_P(Changes, OneThatGrowsWhereThereIsNoRoomGetsClear) {
    for (const bool holds : {false, true}) {
        Arena arena;
        arena.wall({11, 0, 14, 40});
        ready(arena);
        const auto ids = add_block(arena.world, {.position = {10.3f, 20}}, 9, 3);
        must(holds ? arena.world.hold(ids[1]) : Result<>{});
        arena.run(5);
        change(arena.world, ids[1], [](AgentDef& def) { def.radius = 2; });
        arena.keeps_promises = false;
        arena.run(5);
        arena.keeps_promises = true;
        arena.run(1);
        EXPECT_LT(arena.at(ids[1]).x, 11);
    }
}

TEST_P(Changes, ARagdollKeepsItsOrderAndTakesItUpAgain) {
    Arena arena;
    ready(arena);
    const AgentId prey = arena.add({35, 35});
    for (const bool chases : {false, true}) {
        const AgentId id = arena.send({5, 5}, {35, 5});
        must(chases ? arena.world.seek(id, prey, 1) : Result<>{});
        arena.run(1);
        change(arena.world, id, [](AgentDef& def) { def.mobility = Mobility::external; });
        must(arena.world.place(id, {5, 20}));
        arena.run(2);
        EXPECT_EQ(arena.at(id), (Vec2{5, 20}));
        EXPECT_EQ(must(arena.world.order(id)).kind, chases ? Kind::seek : Kind::move_to);
        change(arena.world, id, [](AgentDef& def) { def.mobility = Mobility::walker; });
        EXPECT_LT(arena.time_to_arrive(id), 19);
    }
}

TEST_P(Changes, OneThatIsPutAwayIsNotMetOrChasedAndComesBackWithItsOrder) {
    Arena arena;
    ready(arena);
    const AgentId id = must(arena.world.add_agent({.position = {20, 20}, .group = Group{1}}));
    must(arena.world.move_to(id, {35, 35}));
    must(arena.world.put_away(id));
    const AgentId passer = arena.send({10, 20}, {30, 20});
    const AgentId chaser = arena.add({5, 5});
    must(arena.world.seek(chaser, id));
    arena.run(12);
    EXPECT_EQ(arena.at(passer).y, 20);
    EXPECT_EQ(arena.at(id), (Vec2{20, 20}));
    EXPECT_EQ(arena.at(chaser), (Vec2{5, 5}));
    EXPECT_FALSE(must(arena.world.nearest({20, 20}, Group{1}, 9)));
    EXPECT_FALSE(arena.world.shove(id, {1, 0}));
    EXPECT_FALSE(arena.world.bring_back(chaser, {1, 1}));

    must(arena.world.bring_back(id, {35, 25}));
    EXPECT_LT(arena.time_to_arrive(id), 5);
    EXPECT_GT(length(arena.at(chaser) - Vec2{5, 5}), 3);
}

TEST(PutAway, SquadsFlocksAndEvadersGoOnWithoutOneAndTakeItBack) {
    Arena arena;
    World& world = arena.world;
    const AgentId boss = arena.add({20, 20});
    const auto ids = add_block(world, {.position = {17, 20}}, 4, 4);
    must(world.squads().encircle(ids[0], boss));
    must(world.squads().encircle(ids[1], boss));
    must(world.steering().steer(ids[2],
                                must(world.steering().define(must(steering_preset("bird"))))));
    must(world.evaders().evade(ids[3], {.agents = {boss}}));
    const std::array kinds{Kind::encircle, Kind::encircle, Kind::steer, Kind::evade};
    for (const int k : {0, 2, 3}) {
        must(world.put_away(ids[k]));
    }
    arena.run(8);
    EXPECT_TRUE(must(world.squads().order(ids[1])).in_slot);
    EXPECT_FALSE(world.squads().may_fire(ids[0]));
    for (const int k : {0, 2, 3}) {
        EXPECT_EQ(arena.at(ids[k]).x, 17);
        must(world.bring_back(ids[k], {18.5f, 18 + static_cast<float>(k)}));
    }
    arena.run(8);
    for (const int k : {0, 2, 3}) {
        EXPECT_EQ(must(world.order(ids[k])).kind, kinds[k]);
        EXPECT_NE(arena.at(ids[k]).x, 18.5f);
    }
    EXPECT_TRUE(must(world.squads().order(ids[0])).in_slot);
}

TEST_P(Changes, FlyersCrossWallsAndWalkersButNotEachOther) {
    Arena arena;
    arena.wall({18, 0, 22, 40});
    ready(arena);
    arena.keeps_promises = false;
    const AgentId walker = arena.add({10, 20});
    const auto flyers = add_block(arena.world, {.position = {6, 20, 1}, .flies = true}, 9, 3);
    for (const AgentId id : flyers) {
        must(arena.world.move_to(id, {20, 20}));
    }
    arena.run_until(12, [&] {
        std::vector<Agent> agents = read_agents(arena.world);
        agents.erase(agents.begin());
        EXPECT_EQ(deepest_overlap(agents), 0);
        return false;
    });
    EXPECT_EQ(arena.count(flyers, Status::arrived), 9);
    EXPECT_EQ(arena.at(walker), (Vec2{10, 20}));
    EXPECT_EQ(arena.world.agent(flyers[0])->position.height, 1);

    must(arena.world.move_to(flyers[0], {90, 20}));
    arena.run(12);
    EXPECT_EQ(arena.status(flyers[0]), Status::unreachable);
    EXPECT_NEAR(arena.at(flyers[0]).x, 39.6f, 0.3f);
}

TEST_P(Changes, AShoveCarriesItAsFarAtAnyRateAndAnIdleAgentStaysThere) {
    for (const float rate : {5.0f, 30.0f, 240.0f}) {
        Arena arena;
        ready(arena);
        arena.dt = 1 / rate;
        const AgentId idle = arena.add({5, 10});
        const AgentId holder = arena.add({5, 20});
        must(arena.world.hold(holder));
        arena.run(5);
        must(arena.world.shove(idle, {20, 0}, 0.5f));
        must(arena.world.shove(holder, {20, 0}, 0.5f));
        arena.step();
        EXPECT_GT(arena.speed(idle), 12);
        arena.run(10);
        EXPECT_NEAR(arena.at(idle).x, 15, 0.05f);
        EXPECT_NEAR(arena.at(holder).x, 15, 0.05f);
        EXPECT_EQ(arena.speed(idle), 0);
    }
}

TEST_P(Changes, AShoveStopsAtWallsAndAgentsAndTheOrderGoesOn) {
    Arena arena;
    arena.wall({20, 0, 21, 40});
    ready(arena);
    const auto ids = add_block(arena.world, {.position = {15, 20}}, 30, 5);
    for (const AgentId id : ids) {
        must(arena.world.move_to(id, {6, 20}));
        must(arena.world.shove(id, {50, 3}));
    }
    arena.run(0.5f);
    EXPECT_TRUE(std::ranges::all_of(
        ids, [&](AgentId id) { return arena.at(id).x > 14 && arena.at(id).x < 20; }));
    arena.run(15);
    EXPECT_EQ(arena.count(ids, Status::arrived), 30);
}

TEST_P(Changes, RootMotionAlongTheWishedVelocityFollowsTheRouteAtItsOwnPace) {
    Arena arena;
    arena.wall({19, 0, 21, 25});
    ready(arena);
    const AgentId id = arena.send({10, 10}, {30, 10});
    float longest = 0;
    Vec2 last = arena.at(id);
    const float taken = arena.run_until(90, [&] {
        longest = std::max(longest, length(arena.at(id) - last));
        last = arena.at(id);
        must(arena.world.move_by(id,
                                 truncate(arena.world.agent(id)->wished_velocity, 1) * arena.dt));
        return arena.status(id) == Status::arrived;
    });
    EXPECT_NEAR(taken, 39, 2);
    EXPECT_LE(longest, 1.001f * arena.dt);
}

}  // namespace
}  // namespace muster::testing
