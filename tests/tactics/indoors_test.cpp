#include <gmock/gmock.h>

#include "muster/world_mesh.hpp"
#include "support/mesh_levels.hpp"
#include "tactics/drill.hpp"
#include "tactics/indoor_games.hpp"

namespace muster {
namespace {

using indoors::Building;
using indoors::Layout;
using indoors::Stand;

constexpr float dt = 1.0f / 30;

/// The target stands at (40, 40), in the lower side of a corridor that runs round a block.
Drill in_a_corridor(int width, bool is_a_loop) {
    Drill drill;
    drill.wall({0, 0, 80, 80});
    for (const CellRect floor : {CellRect{20, 39, 70, 39 + width},
                                 {58, 30, 70, 56},
                                 {20, 39, 22, 56},
                                 {20, 54, is_a_loop ? 60 : 22, 56}}) {
        must(drill.terrain.set_cost(floor, 1));
    }
    drill.target.position = {40, 39 + static_cast<float>(width) / 2};
    drill.add_from_east(8);
    return drill;
}

long count_west(const Drill& drill) {
    return std::ranges::count_if(drill.soldiers,
                                 [](const Soldier& one) { return one.position.ground.x < 40; });
}

void run_at_a_distance(Drill& drill, float seconds) {
    drill.run(seconds, [&] {
        for (std::size_t i = 0; i < drill.soldiers.size(); ++i) {
            ASSERT_GT(length(drill.offset(i)), 1.5);
        }
    });
}

TEST(SquadIndoors, HoldsBothEndsOfACorridorAndKeepsTheRestInReserve) {
    for (const int width : {1, 2}) {
        Drill drill = in_a_corridor(width, true);
        run_at_a_distance(drill, 50);
        EXPECT_GE(count_west(drill), 2) << width;
        EXPECT_LE(count_west(drill), 6) << width;
        EXPECT_GE(std::ranges::count(drill.orders, true, &SoldierOrder::clear_line), 2 * width);
        EXPECT_GE(std::ranges::count(drill.orders, Activity::reserve, &SoldierOrder::activity), 2);
    }
}

TEST(SquadIndoors, DoesNotSqueezePastTheTargetWhereThereIsNoWayRound) {
    Drill drill = in_a_corridor(3, false);
    run_at_a_distance(drill, 30);
    EXPECT_EQ(count_west(drill), 0);
    EXPECT_EQ(std::ranges::count(drill.orders, true, &SoldierOrder::may_fire), 2);
}

/// The target is in a hall with a door at either end. A tank and an assassin come from the east.
Drill before_a_hall(const SquadSettings& settings) {
    Drill drill;
    drill.wall({30, 32, 51, 49});
    for (const CellRect floor : {CellRect{31, 33, 50, 48}, {50, 45, 51, 47}, {30, 36, 31, 38}}) {
        must(drill.terrain.set_cost(floor, 1));
    }
    must(drill.squad.set_settings(settings));
    drill.add({60, 30}, Role::tank);
    drill.add({60, 32}, Role::assassin);
    return drill;
}

/// When each first has a clear line.
std::array<float, 2> times_of_contact(Drill& drill) {
    std::array<float, 2> times{};
    float time = 0;
    drill.run(30, [&] {
        time += drill.dt;
        for (std::size_t i = 0; i < times.size(); ++i) {
            times[i] = times[i] == 0 && drill.orders[i].clear_line ? time : times[i];
        }
    });
    return times;
}

TEST(SquadIndoors, AFlankerGoesRoundOutOfSightAndTheOthersWaitForIt) {
    Drill patient = before_a_hall({});
    const auto [tank, assassin] = times_of_contact(patient);
    EXPECT_GT(assassin, 8);
    EXPECT_NEAR(tank, assassin, 2);
    EXPECT_EQ(patient.in_slots(), 2);

    Drill hasty = before_a_hall({.flank_wait = 0});
    EXPECT_LT(times_of_contact(hasty)[0], tank - 3);
    Drill bold = before_a_hall({.exposure_cost = 0});
    EXPECT_LT(times_of_contact(bold)[1], assassin - 3);
}

Drill among_pillars() {
    Drill drill;
    for (const Cell corner : {Cell{44, 39}, Cell{34, 39}, Cell{39, 44}, Cell{39, 34}}) {
        drill.wall({corner.x, corner.y, corner.x + 2, corner.y + 2});
    }
    drill.add_from_east(4, Role::assault);
    return drill;
}

TEST(Cover, HidesThoseWithoutATokenWhoStepOutToFire) {
    Drill drill = among_pillars();
    drill.run(20);
    int reloading = 0;
    int hidden = 0;
    std::array<float, 4> fired{};
    std::vector<Soldier> before = drill.soldiers;  // As the orders found them.
    drill.run(30, [&] {
        for (std::size_t i = 0; i < fired.size(); ++i) {
            const bool is_seen = drill.terrain.sees(drill.target.position, before[i].position);
            ASSERT_TRUE(drill.orders[i].in_slot);
            ASSERT_TRUE(is_seen || !drill.orders[i].may_fire);
            fired[i] += drill.orders[i].may_fire ? drill.dt : 0;
            reloading += drill.orders[i].activity == Activity::reloading ? 1 : 0;
            hidden += drill.orders[i].activity == Activity::reloading && !is_seen ? 1 : 0;
        }
        before = drill.soldiers;
    });
    EXPECT_GT(hidden, 0.85 * reloading);
    EXPECT_THAT(fired, ::testing::Each(::testing::Gt(12)));
}

TEST(Cover, KeepsTheHurtOutOfSightWhileOthersCanFire) {
    Drill drill = among_pillars();
    must(drill.squad.set_settings({.tokens = 1}));
    drill.soldiers[0].health = 0.2f;
    drill.run(20);
    drill.run(20, [&] {
        ASSERT_FALSE(drill.terrain.sees(drill.target.position, drill.soldiers[0].position));
    });
}

TEST(Cover, IsFoundByTheGamesOwnLineOfSightWhereThereIsNoWall) {
    Drill drill;
    const auto is_in_smoke = [](Place place) { return length(place.ground - Vec2{46, 42}) < 2; };
    drill.squad.set_line_of_sight(
        [&](Place from, Place to) { return !is_in_smoke(from) && !is_in_smoke(to); });
    must(drill.squad.set_settings({.tokens = 0}));
    drill.add({60, 40}, Role::tank);
    drill.run(10);
    EXPECT_TRUE(is_in_smoke(drill.soldiers[0].position));
    EXPECT_EQ(drill.orders[0].activity, Activity::covering);
}

TEST(SquadOnAMesh, FiresUpAtATargetOnALedgeThatItCannotClimb) {
    MeshGeometry geometry = testing::slabs({{{0, 0}, {40, 30}}});
    testing::add_solid(geometry, {{20, 0, 0}, {40, 3, 30}});
    World world(testing::baked(geometry));
    const AgentId target = must(world.add_agent({.position = {21, 15, 3}}));
    for (int i = 0; i < 4; ++i) {
        const AgentId id = must(world.add_agent({.position = {2, 10 + 2.0f * i}, .max_speed = 4}));
        must(world.squads().encircle(id, target, static_cast<Role>(i)));
    }
    int shots = 0;
    for (int step = 0; step < 600; ++step) {
        must(world.step(dt));
        for (const AgentId id : world.squads().soldiers(target)) {
            shots += step >= 300 && world.squads().may_fire(id) ? 1 : 0;
        }
    }
    EXPECT_GT(shots, 0.8 * 2 * 300);
}

TEST(SquadIndoors, FlanksKeepsItsDistanceAndTakesCoverInGeneratedBuildingsAtAnyScale) {
    for (const float scale : {1.0f, 32.0f, 0.1f}) {
        SCOPED_TRACE(scale);
        int reloads = 0;
        int hidden = 0;
        for (int seed = 0; seed < (scale == 1 ? 6 : 2); ++seed) {
            const Building building(static_cast<Layout>(seed % 3), seed, scale);
            const indoors::Raid raid = indoors::raid(building, Stand::passage, seed);
            EXPECT_GE(raid.behind, raid.has_way_behind ? 2 : 0) << seed;
            EXPECT_LT(raid.close_time, 1) << seed;
            EXPECT_GT(raid.firing, 1.4) << seed;
            reloads += raid.reloads_near_cover;
            hidden += raid.hidden_reloads;
        }
        EXPECT_GT(hidden, 0.7 * reloads);
    }
}

TEST(SquadIndoors, GoesOnBitForBitFromASnapshotOnTwoStoreysThatChange) {
    const Building building(Layout::storeys, 2);
    std::vector<std::byte> bytes;
    std::optional<World> twin;
    indoors::raid(building, Stand::room, 2, [&](World& world) {
        if (twin && world.step_count() <= 600) {
            must(twin->step(dt));
            ASSERT_EQ(twin->state_hash(), world.state_hash()) << world.step_count();
        }
        if (world.step_count() % 200 == 100) {
            must(world.mesh().add_obstacle(
                {.position = building.passages()[world.step_count() / 200].middle,
                 .radius = 0.2f}));
        }
        if (world.step_count() % 50 == 0 && world.step_count() < 600) {
            world.snapshot(bytes);
            twin = building.make_world();
            must(twin->restore(bytes));
        }
    });
}

}  // namespace
}  // namespace muster
