// Perception, flocking, and the ways to make a large flock cheaper.
#include <hwy/targets.h>

#include <algorithm>
#include <atomic>
#include <thread>

#include "core/trig.hpp"
#include "steering/rig.hpp"

namespace muster {
namespace {

SteeringDef boids() {
    return {.behaviours = {{Kind::separation},
                           {Kind::cohesion},
                           {Kind::alignment},
                           {.kind = Kind::wander, .weight = 0.4f}}};
}

std::vector<Vehicle> vehicles_of(const Flock& flock) {
    std::vector<Vehicle> vehicles(flock.index_count());
    must(flock.read_vehicles(vehicles));
    return vehicles;
}

/// Adds the behaviour "look", which notes each agent's neighbours at its index.
void add_lookout(Flock& flock, std::vector<std::vector<std::uint32_t>>& seen) {
    must(flock.add_behaviour("look", [&seen](const SteeringView& view) {
        seen[view.self.id.index].clear();
        for (const SeenAgent& neighbour : view.neighbours) {
            seen[view.self.id.index].push_back(neighbour.id.index);
        }
        return Vec3{};
    }));
}

std::vector<std::uint32_t> brute_neighbours(const std::vector<Vehicle>& all, std::uint32_t self,
                                            const Perception& perception) {
    const float cosine = perception.angle < 2 * pi ? direction_of(perception.angle / 2).x : -2;
    std::vector<std::pair<float, std::uint32_t>> found;
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        const Vec3 offset = all[i].position - all[self].position;
        if (i != self && dot(offset, offset) <= perception.range * perception.range &&
            dot(offset, all[self].forward) >= length(offset) * cosine) {
            found.emplace_back(dot(offset, offset), i);
        }
    }
    std::sort(found.begin(), found.end());
    std::vector<std::uint32_t> nearest;
    for (const auto& [squared, index] :
         std::span(found).first(std::min<std::size_t>(found.size(), perception.max_neighbours))) {
        nearest.push_back(index);
    }
    return nearest;
}

void expect_brute_force(Space space, bool clustered, const Perception& perception) {
    Rig rig(space);
    std::vector<std::vector<std::uint32_t>> seen(700);
    add_lookout(rig.flock, seen);
    must(rig.flock.set_settings({.clustered = clustered}));
    const SteeringDef def{.perception = perception,
                          .behaviours = {{.kind = Kind::custom, .function = "look"}}};
    rig.scatter(def, 200, {{-15, -15, 0}, {15, 15, space == Space::volume ? 10.0f : 0}});
    rig.scatter(def, 470, {{3, 3}, {3.2f, 3.2f}}, 2);
    rig.scatter(def, 30, {{-4, 4}, {-4, 4}}, 3);
    for (int step = 0; step < 2; ++step) {
        const auto before = vehicles_of(rig.flock);
        rig.step();
        for (std::uint32_t i = 0; i < before.size(); i += 3) {
            ASSERT_EQ(seen[i], brute_neighbours(before, i, perception)) << "agent " << i;
        }
    }
}

TEST(Perception, KeepsTheNearestInItsSphereOrConeAsBruteForceDoes) {
    for (const Space space : spaces) {
        for (const bool clustered : {false, true}) {
            expect_brute_force(space, clustered, {});
            expect_brute_force(space, clustered, {.range = 8, .angle = 2, .max_neighbours = 128});
        }
    }
}

TEST(Perception, WallsObstaclesAndOtherGroupsHideNeighbours) {
    const Terrain terrain = terrain_with(20, 20, {{11, 0, 12, 20}});
    Rig rig;
    std::vector<std::vector<std::uint32_t>> seen(5);
    add_lookout(rig.flock, seen);
    must(rig.flock.set_level(&terrain));
    must(rig.flock.set_obstacles(std::array{Obstacle{{10, 11.5f}, 0.5f}}));
    SteeringDef def{.perception = {.max_neighbours = 1, .walls_block = true},
                    .behaviours = {{.kind = Kind::custom, .function = "look"}}};
    const SteeringId id = rig.flock.define(def).value();
    for (const Vec3 position : {Vec3{10, 10}, {12.5f, 10}, {10, 13}, {6, 10}}) {
        must(rig.flock.add({.position = position, .steering = id}));
    }
    must(rig.flock.add({.position = {10, 9}, .steering = id, .group = Group{1}}));
    for (const auto& [walls_block, own_group, nearest] :
         {std::tuple{true, true, 3U}, {false, true, 1U}, {true, false, 4U}}) {
        def.perception.walls_block = walls_block;
        def.perception.own_group = own_group;
        must(rig.flock.redefine(id, def));
        rig.step();
        EXPECT_EQ(seen[0], std::vector{nearest});
    }
}

TEST(Perception, APerceivedTargetIsTheNearestOneInTheCone) {
    Rig rig;
    rig.add_coasting({-1, 0});
    rig.add_coasting({6, 0});
    SteeringDef def = only({Kind::seek, Target::seen(Group{1})});
    def.perception.angle = degrees(120);
    const AgentId id = rig.add(def);
    rig.step();
    EXPECT_EQ(rig.force(id, 0), Vec3{});
    rig.add_coasting({3, 3});
    rig.step();
    EXPECT_TRUE(is_near(unit(rig.force(id, 0)), unit(Vec3{1, 1})));
}

TEST(Flocking, EachRuleGivesItsForceAtItsUsualWeight) {
    Rig rig(Space::volume);
    const AgentId id = rig.add(boids());
    rig.add(boids(), {0, 0, 1.1f}, {2, 0, 0});
    rig.add(boids(), {0, 4, 0}, {0, 1, 0});
    rig.step();
    const float newtons = 1 / 0.25f;
    EXPECT_TRUE(is_near(rig.force(id, 0), Vec3{0, 0, -0.5f} * (3.0f / 2) * 1.5f * newtons));
    EXPECT_TRUE(is_near(rig.force(id, 1), Vec3{0, 2, 0.55f} * (3.0f / 5) * 0.6f * newtons));
    EXPECT_TRUE(is_near(rig.force(id, 2), Vec3{1, 0.5f, 0} * newtons));
}

float closest_pair(const std::vector<Vehicle>& all) {
    float closest = 1e9;
    for (std::size_t a = 0; a < all.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            closest = std::min(closest, length(all[a].position - all[b].position));
        }
    }
    return closest;
}

TEST(Flocking, AgentsOnOneSpotPart) {
    for (const Space space : spaces) {
        for (const int count : {2, 50}) {
            Rig rig(space);
            const SteeringId id = rig.flock.define(only({Kind::separation})).value();
            for (int i = 0; i < count; ++i) {
                must(rig.flock.add({.steering = id}));
            }
            rig.run(4);
            EXPECT_GT(closest_pair(vehicles_of(rig.flock)), 0.8f);
        }
    }
}

TEST(Flocking, AScatteredCrowdLinesUpAndKeepsApartAtAnyRate) {
    for (const int rate : {20, 240}) {
        Rig rig;
        rig.scatter(boids(), 30, {{0, 0}, {7, 7}});
        rig.run(10, rate);
        Vec3 heading;
        for (const Vehicle& vehicle : vehicles_of(rig.flock)) {
            heading += vehicle.forward / 30;
        }
        EXPECT_GT(length(heading), 0.8f) << rate;
        EXPECT_GT(closest_pair(vehicles_of(rig.flock)), 0.8f) << rate;
    }
}

std::vector<Vehicle> flown(Space space, const Execution& execution, bool clustered = false) {
    Rig rig(space);
    must(rig.flock.set_execution(execution));
    must(rig.flock.set_settings({.clustered = clustered}));
    SteeringDef def = boids();
    rig.scatter(def, 900, {{0, 0, 0}, {30, 30, 3}});
    def.perception = {.angle = 4, .max_neighbours = 21, .own_group = false};
    rig.scatter(def, 400, {{5, 5, 0}, {6, 6, 0}}, 2);
    rig.run(0.5f, 20);
    return vehicles_of(rig.flock);
}

bool same_bits(const std::vector<Vehicle>& a, const std::vector<Vehicle>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

void on_four_threads(std::uint32_t count, JobHook::Job job, void* context, void* /*user*/) {
    std::atomic<std::uint32_t> taken = 0;
    std::array<std::jthread, 4> threads;
    for (std::jthread& thread : threads) {
        thread = std::jthread([&] {
            for (std::uint32_t i = taken++; i < count; i = taken++) {
                job(count - 1 - i, context);
            }
        });
    }
}

TEST(Flocking, GivesTheSameBitsForEverySimdTargetThreadCountAndStructure) {
    for (const Space space : spaces) {
        const auto expected = flown(space, {.threads = 1, .simd = Simd::scalar});
        EXPECT_TRUE(same_bits(flown(space, {.threads = 2}), expected));
        EXPECT_TRUE(same_bits(flown(space, {.hook = {on_four_threads}}), expected));
        EXPECT_TRUE(same_bits(flown(space, {.threads = 1}, true), expected));
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            EXPECT_TRUE(same_bits(flown(space, {.threads = 1}), expected))
                << hwy::TargetName(target);
        }
        hwy::SetSupportedTargetsForTest(0);
    }
}

TEST(TimeSlicing, SpreadsDecisionsOverStepsAndFarAgentsDecideLessOften) {
    Rig rig;
    std::array<int, 8> decisions{};
    int this_step = 0;
    must(rig.flock.add_behaviour("count", [&](const SteeringView& view) {
        ++decisions.at(view.self.id.index);
        ++this_step;
        return Vec3{};
    }));
    for (const float x : {0.0f, 1.0f, 2.0f, 3.0f, 15.0f, 25.0f, 500.0f, 995.0f}) {
        rig.add(only({.kind = Kind::custom, .function = "count"}), {x, 0});
    }
    must(rig.flock.set_settings({.slices = 2, .detail_distance = 10}));
    rig.step();
    EXPECT_EQ(std::exchange(this_step, 0), 8) << "everyone decides at once under a new definition";
    rig.run(1, 60, [&] { ASSERT_EQ(std::exchange(this_step, 0), 4); });

    must(rig.flock.set_points_of_interest(std::array{Vec3{}, Vec3{1000, 0}}));
    decisions = {};
    rig.run(1, 64);
    EXPECT_EQ(decisions, (std::array{32, 32, 32, 32, 16, 8, 4, 32}));
}

TEST(TimeSlicing, AnAgentThatSeldomDecidesStillMovesEveryStepAndArrives) {
    Rig rig;
    must(rig.flock.set_settings({.slices = 32}));
    const AgentId id = rig.add(only({Kind::arrive, Target::at({12, 0})}));
    float last = 0;
    rig.run(3, 60, [&] { ASSERT_GT(rig.position(id).x, std::exchange(last, rig.position(id).x)); });
    rig.run(15, 60, [&] { ASSERT_LT(rig.position(id).x, 12.002f); });
    EXPECT_TRUE(is_near(rig.position(id), {12, 0}, 0.005f));
}

}  // namespace
}  // namespace muster
