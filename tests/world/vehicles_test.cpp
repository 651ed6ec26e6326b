// Tanks and cars. Every step of these tests holds them to what they can do.
#include "arena.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"
#include "support/vehicle_check.hpp"

namespace muster::testing {
namespace {

constexpr AgentDef tank{.radius = 1, .max_speed = 3, .turn_rate = 1.2f};
constexpr AgentDef car{.radius = 1, .max_speed = 5, .turn_radius = 4};

AgentDef placed(AgentDef def, Vec2 at, Vec2 facing = {}) {
    def.position = at;
    def.facing = facing;
    return def;
}

struct Road : Arena {
    using Arena::Arena;

    AgentId send(const AgentDef& def, Vec2 goal) {
        const AgentId id = must(world.add_agent(def));
        must(world.move_to(id, goal));
        return id;
    }

    /// Returns the seconds until `done()`, or `limit`.
    template <class Done>
    float drive_until(float limit, Done done) {
        std::vector<Agent> before;
        return run_until(limit, [&] {
            const std::vector<Agent> now = read_agents(world);
            const std::vector<AgentId> ids = world.agents();
            for (std::size_t k = 0; k < before.size(); ++k) {
                reversed +=
                    dot(now[k].velocity, now[k].facing) < 0 ? length(now[k].velocity) * dt : 0;
                if (const char* fault =
                        driving_fault(must(world.definition(ids[k])), before[k], now[k], dt)) {
                    ADD_FAILURE() << k << " " << fault << " in step " << world.step_count();
                    return true;
                }
            }
            before = now;
            return done();
        });
    }
    void drive(float seconds) {
        drive_until(seconds, [] { return false; });
    }
    float drive_all_there(float limit) {
        const std::vector<AgentId> ids = world.agents();
        const float time =
            drive_until(limit, [&] { return count(ids, Status::arrived) == std::ssize(ids); });
        EXPECT_LT(time, limit) << count(ids, Status::arrived) << " have arrived";
        return time;
    }
    [[nodiscard]] Vec2 facing(AgentId id) const { return world.agent(id)->facing; }

    float reversed = 0;  ///< Metres, of all together.
};

ON_EITHER_LEVEL(Vehicles);

TEST_P(Vehicles, ATankTurnsOnTheSpotForAGoalBehindItAndAtTheEnd) {
    Road road;
    ready(road);
    const AgentId id = road.send(placed(tank, {30, 20}), {10, 20});
    must(road.world.set_end_facing(id, {0, 3}));
    road.drive(1.2f);
    EXPECT_LT(length(road.at(id) - Vec2{30, 20}), 0.05f);
    road.drive_all_there(13);
    EXPECT_LT(length(road.at(id) - Vec2{10, 20}), 0.2f);
    EXPECT_GT(road.facing(id).y, 0.999f);
    EXPECT_EQ(road.events_of(id), std::vector{Status::arrived});
}

TEST_P(Vehicles, ACarReachesEveryGoalInsideItsTurningCircles) {
    Road road;
    ready(road);
    for (const Vec2 offset : {Vec2{0, 4}, {0, -0.6f}, {2, 2}, {-2, -5}, {-1.5f, 0}}) {
        const AgentId id = road.send(placed(car, {20, 20}), Vec2{20, 20} + offset);
        road.drive_all_there(6);
        EXPECT_LT(length(road.at(id) - Vec2{20, 20} - offset), 0.21f);
        must(road.world.remove_agent(id));
    }
}

TEST_P(Vehicles, ACarBacksOutOfADeadEnd) {
    Road road;
    road.wall({20, 0, 40, 18});
    road.wall({20, 21, 40, 40});
    ready(road);
    road.send(placed(car, {37, 19.5f}, {1, 0.1f}), {3, 38});
    road.drive_all_there(20);
    EXPECT_GT(road.reversed, 16);
}

TEST_P(Vehicles, ACarSwingsWideToTakeACornerWithoutBackingUp) {
    Road road;
    road.wall({0, 0, 40, 4});
    road.wall({0, 8, 24, 40});
    road.wall({28, 0, 40, 40});
    ready(road);
    road.send(placed(car, {3, 6}), {26, 35});
    road.drive_all_there(13);
    EXPECT_EQ(road.reversed, 0);
}

TEST_P(Vehicles, ACarParksFacingAsItIsTold) {
    Road road;
    ready(road);
    for (const Vec2 facing : {Vec2{-1, 0}, {0, 1}, {0, -1}}) {
        const AgentId id = road.send(placed(car, {5, 20}), {30, 1.5f});
        must(road.world.set_end_facing(id, facing));
        road.drive_all_there(20);
        EXPECT_GT(dot(road.facing(id), facing), 0.99f);
        must(road.world.remove_agent(id));
    }
}

TEST_P(Vehicles, SixteenCarsPassAGateFromBothSides) {
    Road road(80, 40);
    road.wall({39, 0, 41, 16});
    road.wall({39, 24, 41, 40});
    ready(road);
    for (int k = 0; k < 8; ++k) {
        const int row = k / 4;
        const Vec2 west{13.0f + 4 * row, 14.0f + 4 * (k % 4)};
        road.send(placed(car, west), west + Vec2{50, 0});
        road.send(placed(car, west + Vec2{50, 0}, {-1, 0}), west);
    }
    road.drive_all_there(90);
}

TEST_P(Vehicles, ThirtyTanksAndFourTimesAsManyOnFootCrossABridge) {
    Road road(100, 50);
    road.wall({44, 0, 56, 22});
    road.wall({44, 28, 56, 50});
    ready(road);
    add_block(road.world, placed(tank, {24, 25}), 30, 6);
    add_block(road.world, {.position = {40, 25}}, 120, 12);
    for (const AgentId id : road.world.agents()) {
        must(road.world.move_to(id, {80, 25}));
    }
    road.drive_all_there(70);
}

TEST_P(Vehicles, ThoseOnFootMakeWayForOneAndGoRoundOneThatStands) {
    Road road(60, 30);
    ready(road);
    const AgentId id = road.send(placed(tank, {5, 15}), {45, 15});
    const std::vector<AgentId> crowd = add_block(road.world, {.position = {30, 15}}, 64, 8);
    float widest = 0;
    const float time = road.drive_until(30, [&] {
        widest = std::max(widest, std::abs(road.at(id).y - 15));
        return road.status(id) == Status::arrived;
    });
    EXPECT_LT(time, 1.4f * 40 / 3);
    EXPECT_LT(widest, 1);

    road.drive(1);
    const Vec2 parked = road.at(id);
    for (const AgentId walker : std::span(crowd).first(16)) {
        must(road.world.move_to(walker, {55, 15}));
    }
    road.drive(20);
    EXPECT_EQ(road.count(crowd, Status::arrived), 16);
    EXPECT_LT(length(road.at(id) - parked), 0.15f);
}

TEST_P(Vehicles, DriveUnderEveryOrder) {
    for (const AgentDef& def : {tank, car}) {
        Road road(60, 60);
        ready(road);
        World& world = road.world;
        const AgentId mark = road.add({10, 45});
        const AgentId id = must(world.add_agent(placed(def, {30, 30})));
        const auto distance = [&] { return length(road.at(id) - road.at(mark)); };

        must(world.seek(id, mark, 2));
        road.drive_until(30, [&] { return road.status(id) == Status::arrived; });
        EXPECT_LT(distance(), 3.6f);
        must(world.evaders().evade(id, {.agents = {mark}}));
        must(world.pursue(mark, id));
        const Vec2 threatened_at = road.at(id);
        road.drive(10);
        EXPECT_GT(length(road.at(id) - threatened_at), 6);
        must(world.hold(mark));
        must(world.follow_route(id, std::array<Place, 3>{{{30, 30}, {45, 30}, {30, 20}}}));
        road.drive_until(60, [&] { return road.status(id) == Status::arrived; });
        EXPECT_LT(length(road.at(id) - Vec2{30, 20}), 0.21f);
        must(world.drive(id, {0, 2}));
        road.drive(9);
        EXPECT_NEAR(world.agent(id)->velocity.y, 2, 0.01f);
        must(world.pursue(id, mark));
        road.drive(20);
        EXPECT_LT(distance(), 2.5f);
        must(world.squads().encircle(id, mark));
        road.drive(15);
        EXPECT_GT(distance(), 2.5f);
        const Vec2 before = road.at(id);
        must(world.steering().steer(
            id, must(world.steering().define(
                    {.behaviours = {{BehaviourKind::seek, Target::at({50, 10, 0})}}}))));
        road.drive(10);
        EXPECT_GT(dot(road.at(id) - before, unit(Vec2{50, 10} - before)), 12);
    }
}

TEST_P(Vehicles, FacingTurnsATankThatStandsAndOneThatIsAwayAtOnce) {
    Road road;
    ready(road);
    const AgentId id = must(road.world.add_agent(placed(tank, {20, 20})));
    must(road.world.hold(id));
    road.drive(2);
    must(road.world.face(id, {-1, 0}));
    EXPECT_EQ(road.facing(id), (Vec2{1, 0}));
    road.drive(3);
    EXPECT_LT(road.facing(id).x, -0.999f);
    EXPECT_EQ(road.at(id), (Vec2{20, 20}));
    must(road.world.put_away(id));
    must(road.world.face(id, {0, 1}));
    EXPECT_EQ(road.facing(id), (Vec2{0, 1}));
}

TEST_P(Vehicles, CarsThatAreDroppedSideBySideOnEachOtherGetClear) {
    Road road;
    ready(road);
    road.keeps_promises = false;
    const AgentId one = must(road.world.add_agent(placed(car, {20, 20})));
    const AgentId other = must(road.world.add_agent(placed(car, {20, 21})));
    road.run(2);
    EXPECT_GE(length(road.at(one) - road.at(other)), 2 * car.radius);
    EXPECT_EQ(road.facing(one), (Vec2{1, 0}));
}

TEST_P(Vehicles, NoneSkidsOrOverlapsInRandomLevelsAndCrowds) {
    for (int seed = 0; seed < 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed);
        Road road(32, 32);
        for (int wall = 0; wall < 8; ++wall) {
            const Cell at{random.below(28), random.below(28)};
            road.wall({at.x, at.y, at.x + 1 + random.below(4), at.y + 1 + random.below(4)});
        }
        const Terrain terrain = *road.world.terrain();
        ready(road, 0.3f);
        road.dt = std::array{1.0f / 4, 1.0f / 15, 1.0f / 60}[seed % 3];
        const auto any_point = [&] { return Vec2{random.between(0, 32), random.between(0, 32)}; };
        std::vector<AgentHit> hits;
        while (road.world.agent_count() < 40) {
            const AgentDef def{.position = any_point(),
                               .radius = random.between(0.3f, 1.2f),
                               .max_speed = random.between(1, 12),
                               .team = static_cast<std::uint8_t>(random.below(3)),
                               .facing = any_point() - Vec2{16, 16},
                               .turn_rate = random.below(2) == 0 ? random.between(0.1f, 10) : 0,
                               .turn_radius = random.below(2) == 0 ? random.between(0.3f, 12) : 0};
            must(road.world.find_in_circle(def.position.ground, def.radius + 0.01f, {}, hits));
            if (hits.empty() && wall_depth(terrain, def.position.ground, def.radius + 0.2f) == 0) {
                must(road.world.add_agent(def));
            }
        }
        const std::vector<AgentId> ids = road.world.agents();
        for (int round = 0; round < 4; ++round) {
            for (const AgentId id : ids) {
                const int kind = random.below(4);
                must(kind == 0   ? road.world.drive(id, any_point() - Vec2{16, 16})
                     : kind == 1 ? road.world.pursue(id, Group{0}, 1)
                                 : road.world.move_to(id, any_point()));
            }
            must(road.world.march(std::span(ids).first(10), any_point()));
            road.drive(100 * road.dt);
        }
    }
}

}  // namespace
}  // namespace muster::testing
