#include <gtest/gtest.h>

#include "tactics/drill.hpp"

namespace muster {
namespace {

/// Whether a soldier 10 east of the target can fire, with an ally at `ally` from the target.
bool is_clear(Vec2 ally, float ally_height = 0, bool wall = false) {
    Drill drill;
    drill.add({50, 40});
    drill.add({drill.target.position.ground + ally, ally_height});
    if (wall) {
        drill.wall({44, 39, 45, 41});
    }
    drill.run(0);
    return drill.orders[0].clear_line;
}

TEST(LineOfFire, IsBlockedByAWallOrByAnAllyInTheCapsuleOrTheCone) {
    EXPECT_TRUE(is_clear({0, 9}));
    EXPECT_FALSE(is_clear({0, 9}, 0, true));
    EXPECT_FALSE(is_clear({9, 0.6f}));  // In the capsule, outside the cone.
    EXPECT_TRUE(is_clear({9, 0.8f}));
    EXPECT_FALSE(is_clear({2, 2}));  // At 14°.
    EXPECT_TRUE(is_clear({2, 2.3f}));
}

TEST(LineOfFire, IsNotBlockedFromBehindEitherEndOrFromAnotherFloor) {
    EXPECT_TRUE(is_clear({11, 0}));
    EXPECT_TRUE(is_clear({-4, 0}));
    EXPECT_TRUE(is_clear({5, 0}, -4));
}

TEST(FireDiscipline, ABlockedSoldierHoldsFireAndSidesteps) {
    Drill drill;
    drill.add({50, 40}, Role::sniper);
    drill.add({44, 40}, Role::tank);
    drill.run(12);
    ASSERT_TRUE(drill.orders[0].clear_line);
    // The tank can no longer move, and stands in the sniper's line.
    drill.soldiers[1].max_speed = 0;
    drill.soldiers[1].position = drill.target.position.ground + drill.offset(0) * 0.7f;
    drill.run(0);
    EXPECT_FALSE(drill.orders[0].may_fire);
    drill.run(1.2f);
    EXPECT_GT(length(drill.soldiers[0].velocity), 0.2);
    drill.run(2);
    drill.run(5, [&] { ASSERT_TRUE(drill.orders[0].clear_line && drill.orders[0].in_slot); });
}

TEST(FireDiscipline, TokensAreNeverTooManyAndGoRoundFairly) {
    for (const int tokens : {0, 1, 2, 3}) {
        Drill drill;
        must(drill.squad.set_settings({.tokens = tokens}));
        drill.add_from_east(8);
        drill.run(12);
        std::vector<float> fired(8);
        drill.run(48, [&] {
            ASSERT_EQ(std::ranges::count(drill.orders, true, &SoldierOrder::may_fire), tokens);
            for (std::size_t i = 0; i < 8; ++i) {
                fired[i] += drill.orders[i].may_fire ? drill.dt : 0;
            }
        });
        for (const float seconds : fired) {
            EXPECT_NEAR(seconds, 48.0 * tokens / 8, 1.6);
        }
    }
}

TEST(FireDiscipline, ASoldierFiresReloadsAndTakesCoverInTurn) {
    Drill drill;
    drill.add_from_east(8);
    drill.run(0);
    EXPECT_EQ(drill.orders[0].activity, Activity::advancing);
    drill.run(12);
    Activity before = drill.orders[0].activity;
    int changes = 0;
    drill.run(12, [&] {
        if (const Activity now = drill.orders[0].activity; now != before) {
            const Activity next =
                before == Activity::firing ? Activity::reloading : Activity::covering;
            ASSERT_EQ(now, before == Activity::covering ? Activity::firing : next);
            before = now;
            ++changes;
        }
    });
    EXPECT_GE(changes, 5);
}

}  // namespace
}  // namespace muster
