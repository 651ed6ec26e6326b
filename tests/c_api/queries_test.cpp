// Questions about a world's agents, and about ways through a level.
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <utility>

#include "fixture.hpp"

namespace {

using c_api::CApi;
using c_api::inf;
using c_api::nan;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::HasSubstr;

TEST_F(CApi, EachShapeFindsTheAgentsThatTouchItNearestFirst) {
    std::array<muster_agent_hit, 2> hits{};
    ABUSE(world_find_in_circle, world, {7, 4}, inf, nullptr, hits.data(), 2, &count);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(hits[0].agent.index, b.index);
    EXPECT_NEAR(hits[0].distance, 0.6f, 1e-4f);
    OK(world_find_in_circle(world, {7, 4}, 1, nullptr, nullptr, 0, &count));
    EXPECT_EQ(count, 1U);

    ABUSE(world_find_along_ray, world, {0, 5}, {30, 5}, 0.7f, nullptr, hits.data(), 2, &count);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(hits[0].agent.index, a.index);

    OK(world_find_in_box(world, {{9, 5}, {7, 3}}, nullptr, hits.data(), 2, &count));
    EXPECT_EQ(count, 1U);
    EXPECT_EQ(muster_world_find_in_box(world, {{nan, 0}, {9, 9}}, nullptr, hits.data(), 2, &count),
              MUSTER_RESULT_INVALID_ARGUMENT);
    EXPECT_EQ(muster_world_find_in_box(world, {{0, 0}, {9, 9}}, nullptr, hits.data(), 1, &count),
              MUSTER_RESULT_SHORT_BUFFER);
    EXPECT_EQ(count, 2U);
    EXPECT_EQ(hits[0].agent.index, b.index);
}

TEST_F(CApi, AFilterAppliesOnlyTheTestsThatItHas) {
    def.position = {12, 4, 0};
    def.group = 5;
    const muster_agent_def_ex red{def, 0, {}, 0, 0, 1, false};
    def.position = {16, 4, 6};
    def.group = 0;
    const muster_agent_def_ex blue_flyer{def, 0, {}, 0, 0, 2, true};
    muster_agent_id id{};
    OK(world_add_agent_ex(world, &red, &id));
    OK(world_add_agent_ex(world, &blue_flyer, &id));

    const muster_agent_filter unset{5, 0, 1, 3, 2, false, false, false, false, false};
    const auto found = [&](const muster_agent_filter& filter) {
        std::array<muster_agent_hit, 4> hits{};
        OK(world_find_in_circle(world, {}, 30, &filter, hits.data(), hits.size(), &count));
        std::vector<uint32_t> indices(count);
        for (size_t k = 0; k < count; ++k) {
            indices[k] = hits.at(k).agent.index;
        }
        return indices;
    };
    const auto with = [&](bool muster_agent_filter::*test) {
        muster_agent_filter filter = unset;
        filter.*test = true;
        return filter;
    };
    EXPECT_THAT(found(unset), ElementsAre(0, 1, 2, 3));
    EXPECT_THAT(found(with(&muster_agent_filter::has_group)), ElementsAre(2));
    EXPECT_THAT(found(with(&muster_agent_filter::has_team)), ElementsAre(0, 1));
    EXPECT_THAT(found(with(&muster_agent_filter::has_enemies_of)), ElementsAre(3));
    EXPECT_THAT(found(with(&muster_agent_filter::has_min_height)), ElementsAre(3));
    EXPECT_THAT(found(with(&muster_agent_filter::has_max_height)), ElementsAre(0, 1, 2));
}

TEST_F(CApi, ABadFilterIsRefusedByName) {
    const auto refusal = [&](const muster_agent_filter& filter) {
        EXPECT_EQ(muster_world_find_in_circle(world, {}, 30, &filter, nullptr, 0, &count),
                  MUSTER_RESULT_INVALID_ARGUMENT);
        return muster_last_error();
    };
    EXPECT_THAT(refusal({0, 256, 0, 0, 0, false, true, false, false, false}), HasSubstr("team"));
    EXPECT_THAT(refusal({0, 0, -1, 0, 0, false, false, true, false, false}),
                HasSubstr("enemies_of"));
    EXPECT_THAT(refusal({0, 0, 0, nan, 0, false, false, false, true, false}),
                HasSubstr("min_height"));
}

TEST_F(CApi, BulkFacingsAndStatusesLeaveFreeIndicesAlone) {
    std::array<muster_vec2, 2> facings{{{9, 9}, {9, 9}}};
    std::array<muster_status, 2> statuses{-7, -7};
    OK(world_remove_agent(world, a));
    OK(world_face(world, b, {0, -1}));
    OK(world_move_to(world, b, {20, 20, 0}));
    EXPECT_EQ(muster_world_read_facings(world, facings.data(), 1), MUSTER_RESULT_SHORT_BUFFER);
    EXPECT_EQ(muster_world_read_statuses(world, statuses.data(), 1), MUSTER_RESULT_SHORT_BUFFER);
    ABUSE(world_read_facings, world, facings.data(), 2);
    ABUSE(world_read_statuses, world, statuses.data(), 2);
    EXPECT_THAT(facings, ElementsAre(FieldsAre(9, 9), FieldsAre(0, -1)));
    EXPECT_THAT(statuses, ElementsAre(-7, MUSTER_STATUS_MOVING));
}

TEST_F(CApi, APartialPathEndsAtTheWallThatCutsItOff) {
    std::array<muster_place, 16> path{};
    bool complete = false;
    float metres = 0;
    ABUSE(level_find_partial_path, terrain, {10, 4, 0}, {20, 4, 0}, 0.4f, &complete, path.data(),
          path.size(), &count);
    ABUSE(level_path_length, terrain, {10, 4, 0}, {20, 4, 0}, 0.4f, inf, &metres);
    EXPECT_TRUE(complete);
    EXPECT_NEAR(metres, 10, 1e-3f);
    OK(level_path_length(terrain, {10, 4, 0}, {20, 4, 0}, 0.4f, 9, &metres));
    EXPECT_EQ(metres, inf);

    OK(terrain_set_cost(terrain, {15, 0, 16, 32}, 0));
    OK(level_find_partial_path(terrain, {10, 4, 0}, {20, 4, 0}, 0.4f, &complete, path.data(),
                               path.size(), &count));
    EXPECT_FALSE(complete);
    ASSERT_GE(count, 1U);
    EXPECT_NEAR(path[count - 1].x, 14.5f, 0.2f);
}

TEST_F(CApi, ARandomPlaceFollowsItsSeedAndIsOnThisSideOfTheWall) {
    OK(terrain_set_cost(terrain, {15, 0, 16, 32}, 0));
    muster_standing first{};
    muster_standing other{};
    ABUSE(level_random_reachable, terrain, {14, 16, 0}, 0.4f, inf, 1, &first);
    OK(level_random_reachable(terrain, {14, 16, 0}, 0.4f, inf, 1, &other));
    EXPECT_EQ(other.place.x, first.place.x);
    for (uint64_t seed = 2; seed < 20; ++seed) {
        OK(level_random_reachable(terrain, {14, 16, 0}, 0.4f, 5, seed, &other));
        EXPECT_TRUE(other.found);
        EXPECT_LT(other.place.x, 15);
        EXPECT_LE(std::hypot(other.place.x - 14, other.place.y - 16), 5.001f);
        EXPECT_NE(other.place.x, std::exchange(first, other).place.x);
    }
    OK(level_random_reachable(terrain, {-50, -50, 0}, 0.4f, 5, 1, &other));
    EXPECT_FALSE(other.found);
}

}  // namespace
