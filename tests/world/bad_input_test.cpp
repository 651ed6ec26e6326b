#include <gmock/gmock.h>

#include <limits>

#include "world/arena.hpp"

namespace muster::testing {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

class BadInput : public ::testing::Test, protected Arena {
protected:
    BadInput()
        : walker(send({5, 5}, {30, 30})),
          rock(add({9, 20}, Mobility::immovable)),
          gone(add({20, 5})) {
        must(world.remove_agent(gone));
        add({25, 5});  // Takes over the index.
        run(0.5f);
        world.snapshot(before);
    }

    template <class T>
    void expect_refused(const Result<T>& result, ErrorCode code, const char* cause) {
        ASSERT_FALSE(result) << cause;
        EXPECT_EQ(result.error().code, code) << cause;
        EXPECT_THAT(result.error().message, ::testing::HasSubstr(cause));
        std::vector<std::byte> after;
        world.snapshot(after);
        EXPECT_TRUE(after == before) << cause;
    }

    AgentId walker;
    AgentId rock;
    AgentId gone;
    std::vector<std::byte> before;
};

TEST_F(BadInput, ABadNumberIsNamedAndChangesNothing) {
    constexpr auto invalid = ErrorCode::invalid_argument;
    expect_refused(world.add_agent({.position = {nan, 1}}), invalid, "position");
    expect_refused(world.add_agent({.position = {1e9f, 1}}), ErrorCode::limit_exceeded, "32768");
    expect_refused(world.add_agent({.radius = -1}), invalid, "radius");
    expect_refused(world.add_agent({.max_speed = nan}), invalid, "max_speed");
    expect_refused(world.add_agent({.max_accel = -1}), invalid, "max_accel");
    expect_refused(world.add_agent({.priority = 9}), invalid, "priority");
    expect_refused(world.add_agent({.movement_class = 3}), invalid, "movement class 3");
    expect_refused(world.move_to(walker, {1, nan}), invalid, "goal");
    expect_refused(world.teleport(walker, {1, 1, nan}), invalid, "position");
    expect_refused(world.drive(walker, {nan, 0}), invalid, "velocity");
    expect_refused(world.follow_route(walker, {}), invalid, "waypoints");
    expect_refused(world.follow_route(walker, std::vector<Place>{{1, 1}, {nan, 1}}), invalid,
                   "waypoint");
    expect_refused(world.seek(walker, walker), invalid, "itself");
    expect_refused(world.set_settings({.headway = 0}), invalid, "headway");
    expect_refused(world.set_execution({.threads = -1}), invalid, "threads");
    for (const float step : {0.0f, -1.0f, nan, 5.0f}) {
        expect_refused(world.step(step), invalid, "dt");
    }
    std::vector<Vec2> two(2);
    expect_refused(world.read_positions(two), invalid, "needs 3");
}

TEST_F(BadInput, ABadRangeShoveChangeOrQueryIsNamedAndChangesNothing) {
    constexpr auto invalid = ErrorCode::invalid_argument;
    std::vector<AgentHit> hits;
    expect_refused(world.move_to_within(walker, {1, 1}, -1), invalid, "within");
    expect_refused(world.move_to_within(walker, {1, 1}, 1, {1, nan}), invalid, "half_size");
    expect_refused(world.pursue(walker, rock, nan), invalid, "within");
    expect_refused(world.append_waypoints(walker, {}), invalid, "waypoints");
    expect_refused(world.append_waypoints(walker, std::vector<Place>(65'536)),
                   ErrorCode::limit_exceeded, "waypoints");
    expect_refused(world.set_definition(walker, {.radius = 0, .group = Group{4}}), invalid,
                   "radius");
    expect_refused(world.bring_back(walker, {1, 1}), invalid, "put away");
    expect_refused(world.shove(walker, {nan, 0}), invalid, "velocity");
    expect_refused(world.shove(walker, {2000, 0}), invalid, "speed");
    expect_refused(world.shove(walker, {1, 0}, 0), invalid, "seconds");
    expect_refused(world.move_by(walker, {nan, 0}), invalid, "offset");
    expect_refused(world.hold(rock), ErrorCode::unsupported, "takes no orders");
    expect_refused(world.find_in_circle({1, 1}, -1, {}, hits), invalid, "radius");
    expect_refused(world.find_in_box({{nan, 0}, {1, 1}}, {}, hits), invalid, "box");
    expect_refused(world.find_along_ray({}, {1, 1}, 0, {.min_height = nan}, hits), invalid,
                   "height");
}

TEST_F(BadInput, AStaleIdIsCaught) {
    for (const AgentId id : {gone, AgentId{}, AgentId{99, 1}}) {
        for (const Result<>& result :
             {world.remove_agent(id), world.move_to(id, {1, 1}), world.stop(id),
              world.teleport(id, {1, 1}), world.place(id, {1, 1}), world.face(id, {1, 0}),
              world.set_max_speed(id, 1), world.pursue(walker, id), world.hold(id),
              world.put_away(id), world.bring_back(id, {1, 1}), world.shove(id, {}),
              world.move_by(id, {}), world.set_definition(id, {})}) {
            expect_refused(result, ErrorCode::stale_id, "removed or never existed");
        }
        expect_refused(world.status(id), ErrorCode::stale_id, "removed");
    }
}

TEST_F(BadInput, AnOrderThatDoesNotApplyIsRefused) {
    expect_refused(world.move_to(rock, {1, 1}), ErrorCode::unsupported, "takes no orders");
    expect_refused(world.place(walker, {1, 1}), ErrorCode::unsupported, "Mobility::external");
}

TEST_F(BadInput, ADamagedOrTruncatedSnapshotIsRefused) {
    for (std::size_t at = 0; at < before.size(); at += at < 64 ? 1 : 7) {
        expect_refused(world.restore(std::span(before).first(at)), ErrorCode::bad_data,
                       "cut short");
        std::vector<std::byte> damaged = before;
        damaged[at] ^= std::byte{4};
        expect_refused(world.restore(damaged), ErrorCode::bad_data, "snapshot");
    }
}

}  // namespace muster::testing
