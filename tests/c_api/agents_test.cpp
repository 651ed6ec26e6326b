// Defining, changing and displacing an agent.
#include <gmock/gmock.h>

#include <cstddef>

#include "fixture.hpp"

namespace {

using c_api::CApi;
using testing::FieldsAre;
using testing::HasSubstr;

constexpr uint64_t cookie = 0xfedc'ba98'7654'3210;

// C# lays the members of `base` and those after it out as one struct.
static_assert(offsetof(muster_agent_def_ex, user_data) == 48 && sizeof(muster_agent_def) == 48);
static_assert(offsetof(muster_agent_state_ex, user_data) == 48 && sizeof(muster_agent_state) == 48);

TEST_F(CApi, EveryMemberOfADefinitionIsReadBackAndTheOrderStays) {
    muster_agent_def_ex read{};
    ABUSE(world_definition, world, a, &read);
    EXPECT_THAT(read, FieldsAre(testing::_, 0U, testing::_, 0, 0, 0, false));

    int32_t wader = 0;
    OK(terrain_add_movement_class(world, 0.6f, nullptr, 0, &wader));
    OK(world_move_to(world, a, {20, 20, 0}));
    const muster_agent_def_ex changed{
        {{9, 9, 0}, 0.6f, 5, 7, -2, MUSTER_MOBILITY_WALKER, 6, 11, wader, false},
        cookie,
        {},
        0,
        0,
        255,
        true};
    ABUSE(world_set_definition, world, a, &changed);
    OK(world_definition(world, a, &read));
    EXPECT_THAT(read.base, FieldsAre(FieldsAre(4, 4, 0), 0.6f, 5, 7, -2, MUSTER_MOBILITY_WALKER, 6U,
                                     11U, wader, false));
    EXPECT_THAT(read, FieldsAre(testing::_, cookie, testing::_, 0, 0, 255, true));
    EXPECT_EQ(order_of(a).kind, MUSTER_ORDER_KIND_MOVE_TO);
}

TEST_F(CApi, AFlyerOfATeamCrossesAWallAtItsOwnHeight) {
    OK(terrain_set_cost(world, {15, 0, 16, 32}, 0));
    def.position = {12, 20, 5};
    const muster_agent_def_ex bird{def, cookie, {}, 0, 0, 3, true};
    muster_agent_id id{};
    ABUSE(world_add_agent_ex, world, &bird, &id);
    OK(world_move_to(world, id, {30, 20, 5}));
    run(150);

    muster_agent_state_ex now{};
    ABUSE(world_agent_ex, world, id, &now);
    EXPECT_GT(now.base.position.x, 17);
    EXPECT_EQ(now.base.position.height, 5);
    EXPECT_NEAR(now.wished_velocity.x, 3, 0.1f);
    EXPECT_THAT(now, FieldsAre(testing::_, cookie, testing::_, 3, false));
}

TEST_F(CApi, ABadDefinitionChangesNothingAndIsNamed) {
    const auto before = snapshot();
    for (const int32_t team : {-1, 256}) {
        const muster_agent_def_ex bad{def, cookie, {}, 0, 0, team, false};
        EXPECT_EQ(muster_world_add_agent_ex(world, &bad, &b), MUSTER_RESULT_INVALID_ARGUMENT);
        EXPECT_EQ(muster_world_set_definition(world, a, &bad), MUSTER_RESULT_INVALID_ARGUMENT);
        EXPECT_THAT(muster_last_error(), HasSubstr("team"));
    }
    def.radius = c_api::nan;
    const muster_agent_def_ex shapeless{def, cookie, {}, 0, 0, 1, false};
    EXPECT_EQ(muster_world_set_definition(world, a, &shapeless), MUSTER_RESULT_INVALID_ARGUMENT);
    EXPECT_THAT(muster_last_error(), HasSubstr("radius"));
    EXPECT_EQ(snapshot(), before);
}

TEST_F(CApi, AnAgentThatIsPutAwayComesBackWithItsOrder) {
    muster_agent_state_ex now{};
    EXPECT_EQ(muster_world_bring_back(world, a, {}), MUSTER_RESULT_INVALID_ARGUMENT);
    OK(world_move_to(world, a, {20, 20, 0}));
    ABUSE(world_put_away, world, a);
    run(30);
    OK(world_agent_ex(world, a, &now));
    EXPECT_TRUE(now.away);
    EXPECT_EQ(now.base.position.x, 4);
    EXPECT_EQ(muster_world_shove(world, a, {1, 0}, 1), MUSTER_RESULT_UNSUPPORTED);

    ABUSE(world_bring_back, world, a, {20, 17, 0});
    run(180);
    OK(world_agent_ex(world, a, &now));
    EXPECT_FALSE(now.away);
    EXPECT_EQ(now.base.status, MUSTER_STATUS_ARRIVED);
}

TEST_F(CApi, AShoveAndAnOffsetCarryAnAgentAsFarAsTheySay) {
    ABUSE(world_move_by, world, b, {0.25f, 0});
    ABUSE(world_shove, world, a, {0, 10}, 0.3f);
    run(1);
    EXPECT_NEAR(state(b).position.x, 8.25f, 1e-3f);
    run(180);
    EXPECT_NEAR(state(a).position.y, 7, 0.1f);
}

}  // namespace
