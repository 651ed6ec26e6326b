// Holds, ranges and routes, and reading them back.
#include <gmock/gmock.h>

#include <array>

#include "fixture.hpp"

namespace {

using c_api::CApi;
using testing::FieldsAre;

TEST_F(CApi, AnAgentThatHoldsIsIdleAndIsNotMoved) {
    ABUSE(world_hold, world, b);
    OK(world_move_to(world, a, {12, 4, 0}));
    run(300);
    EXPECT_EQ(state(a).status, MUSTER_STATUS_ARRIVED);
    EXPECT_EQ(order_of(b).kind, MUSTER_ORDER_KIND_HOLD);
    EXPECT_EQ(state(b).status, MUSTER_STATUS_IDLE);
    EXPECT_THAT(state(b).position, FieldsAre(8, 4, 0));
}

TEST_F(CApi, AnAgentStopsInRangeOfARectangle) {
    ABUSE(world_move_to_within, world, a, {4, 20, 0}, 3, {1, 2});
    EXPECT_THAT(order_of(a),
                FieldsAre(MUSTER_ORDER_KIND_MOVE_TO, FieldsAre(4, 20, 0), FieldsAre(0U, 0U), 3,
                          FieldsAre(1, 2), FieldsAre(0, 0), FieldsAre(0, 0), 0U, true));
    run(360);
    EXPECT_EQ(state(a).status, MUSTER_STATUS_ARRIVED);
    EXPECT_NEAR(state(a).position.y, 20 - 2 - 3 - 0.4f, 0.5f);

    OK(world_drive(world, a, {1, 2}));
    EXPECT_THAT(order_of(a).velocity, FieldsAre(1, 2));
    EXPECT_FALSE(order_of(a).has_within);
}

TEST_F(CApi, AFormationMarchesInItsEchelonsOrAtItsOffsets) {
    const std::array members{a, b};
    muster_place goal{16, 16, 0};
    const std::array echelons{1, 0};
    muster_formation formation{MUSTER_FORMATION_SHAPE_COLUMN, {0, 1}, 0, 3, true};
    OK(world_march(world, members.data(), 2, &goal, 1, &formation, nullptr, 0, echelons.data(), 2));
    EXPECT_EQ(order_of(a).kind, MUSTER_ORDER_KIND_MARCH);
    run(600);
    EXPECT_NEAR(state(a).position.y, 15, 0.05f);
    EXPECT_NEAR(state(b).position.y, 17, 0.05f);

    const std::array<muster_vec2, 2> offsets{{{3, 0}, {0, 0}}};
    formation.shape = MUSTER_FORMATION_SHAPE_CUSTOM;
    OK(world_march(world, members.data(), 2, &goal, 1, &formation, offsets.data(), 2, nullptr, 0));
    run(300);
    EXPECT_NEAR(state(a).position.y, 19, 0.05f);
    EXPECT_NEAR(state(b).position.y, 16, 0.05f);
    ABUSE(world_march, world, members.data(), 2, &goal, 1, nullptr, nullptr, 0, nullptr, 0);
}

TEST_F(CApi, ACarParksAsItIsTold) {
    def.position = {4, 16, 0};
    const muster_agent_def_ex whole{def, 0, {0, 1}, 2, 3, 0, false};
    muster_agent_id car{};
    OK(world_add_agent_ex(world, &whole, &car));
    EXPECT_THAT(state(car).facing, FieldsAre(0, 1));
    OK(world_move_to(world, car, {20, 16, 0}));
    ABUSE(world_set_end_facing, world, car, {-1, 0});
    EXPECT_THAT(order_of(car).end_facing, FieldsAre(-1, 0));
    run(900);
    EXPECT_EQ(state(car).status, MUSTER_STATUS_ARRIVED);
    muster_agent_def_ex now{};
    OK(world_definition(world, car, &now));
    EXPECT_LT(now.facing.x, -0.99f);
    EXPECT_EQ(now.turn_rate, 2);
    EXPECT_EQ(now.turn_radius, 3);
}

TEST_F(CApi, EachChaseStopsAtItsRange) {
    def.group = 7;
    const muster_agent_id prey = add(4, 24);
    const auto expect_chase = [&](muster_order_kind kind, float within) {
        run(300);
        const muster_agent_order order = order_of(a);
        EXPECT_EQ(order.kind, kind);
        EXPECT_EQ(order.within, within);
        EXPECT_THAT(order.target, FieldsAre(prey.index, prey.generation));
        EXPECT_EQ(state(a).status, MUSTER_STATUS_ARRIVED);
        EXPECT_NEAR(24 - state(a).position.y - 0.8f, within, 0.75f);
    };
    ABUSE(world_seek_within, world, a, prey, 12);
    expect_chase(MUSTER_ORDER_KIND_SEEK, 12);
    ABUSE(world_pursue_within, world, a, prey, 9);
    expect_chase(MUSTER_ORDER_KIND_PURSUE, 9);
    ABUSE(world_seek_group_within, world, a, 7, 6);
    expect_chase(MUSTER_ORDER_KIND_SEEK, 6);
    ABUSE(world_pursue_group_within, world, a, 7, 3);
    expect_chase(MUSTER_ORDER_KIND_PURSUE, 3);
}

TEST_F(CApi, AnAppendedWaypointCountsInTheDistanceLeft) {
    const muster_place last{14, 10, 0};
    float left = 0;
    OK(world_move_to(world, a, {4, 10, 0}));
    ABUSE(world_append_waypoints, world, a, &last, 1);
    ABUSE(world_distance_left, world, a, &left);
    EXPECT_NEAR(left, 16, 0.1f);
    run(200);
    EXPECT_EQ(order_of(a).kind, MUSTER_ORDER_KIND_FOLLOW_ROUTE);
    EXPECT_EQ(order_of(a).waypoint, 1U);

    OK(world_drive(world, a, {1, 0}));
    OK(world_distance_left(world, a, &left));
    EXPECT_EQ(left, c_api::inf);
}

TEST_F(CApi, TheNextCornersLeadRoundAWallToTheGoal) {
    std::array<muster_place, 16> corners{};
    OK(terrain_set_cost(world, {15, 0, 16, 20}, 0));
    OK(world_move_to(world, b, {20, 4, 0}));
    run(30);
    ABUSE(world_next_corners, world, b, SIZE_MAX, corners.data(), corners.size(), &count);
    ASSERT_GE(count, 2U);
    EXPECT_GT(corners[0].y, 15);
    EXPECT_THAT(corners[count - 1], FieldsAre(20, 4, 0));
    OK(world_next_corners(world, b, 1, corners.data(), 1, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_EQ(muster_world_next_corners(world, b, 2, corners.data(), 1, &count),
              MUSTER_RESULT_SHORT_BUFFER);
}

}  // namespace
