// Groups that march as one.
#include "arena.hpp"

namespace muster::testing {
namespace {

using Ids = std::vector<AgentId>;

struct Parade : Arena {
    explicit Parade(int width = 80, int height = 40) : Arena(width, height) {}

    /// Of speeds 2.5 and 6, in a block that reaches back in x.
    Ids add_company(Place front, int count = 36, int across = 6) {
        Ids ids = add_block(world, {.position = front}, count, across);
        for (const AgentId id : ids) {
            must(world.set_max_speed(id, id.index % 2 == 0 ? 2.5f : 6));
        }
        return ids;
    }
    [[nodiscard]] Vec2 middle(const Ids& ids) const {
        Vec2 sum;
        for (const AgentId id : ids) {
            sum += at(id);
        }
        return sum / static_cast<float>(ids.size());
    }
    [[nodiscard]] float worst_lag(const Ids& ids) const {
        float worst = 0;
        for (const AgentId id : ids) {
            worst = std::max(worst, length(world.order(id)->goal.ground - at(id)));
        }
        return worst;
    }
    /// How many stand in each rank, from the front.
    [[nodiscard]] std::vector<int> ranks(const Ids& ids, Vec2 facing, float depth = 0.15f) const {
        std::vector<float> depths;
        std::ranges::transform(ids, std::back_inserter(depths),
                               [&](AgentId id) { return -dot(at(id), facing); });
        std::ranges::sort(depths);
        std::vector<int> counts;
        for (auto first = depths.begin(); first != depths.end();) {
            const auto last = std::upper_bound(first, depths.end(), *first + depth);
            counts.push_back(static_cast<int>(last - std::exchange(first, last)));
        }
        return counts;
    }
    template <class Each>
    float form_up(const Ids& ids, float limit, Each each_step) {
        const float time = run_until(limit, [&] {
            each_step();
            return count(ids, Status::arrived) == std::ssize(ids);
        });
        EXPECT_LT(time, limit) << count(ids, Status::arrived) << " have arrived";
        return time;
    }
    float form_up(const Ids& ids, float limit) {
        return form_up(ids, limit, [] {});
    }
};

ON_EITHER_LEVEL(Formations);

TEST_P(Formations, ABoxKeepsItsShapePassesACorridorAndEndsInEvenRanks) {
    Parade parade;
    parade.wall({34, 0, 46, 19});
    parade.wall({34, 22, 46, 40});
    ready(parade);
    const Ids ids = parade.add_company({13, 20.5f});
    must(parade.world.march(ids, {70, 20.5f}, {.facing = {0, 1}}));
    parade.form_up(ids, 1.5f * 60 / 2.5f, [&] {
        if (const float x = parade.middle(ids).x; (x > 12 && x < 24) || (x > 58 && x < 68)) {
            ASSERT_LT(parade.worst_lag(ids), 0.5f) << x;
            ASSERT_EQ(parade.ranks(ids, {1, 0}, 0.5f), std::vector(6, 6)) << x;
        }
    });
    EXPECT_EQ(parade.ranks(ids, {0, 1}), std::vector(6, 6));
    EXPECT_LT(length(parade.middle(ids) - Vec2{70, 20.5f}), 0.1f);
    parade.run(1);
    for (const AgentId id : ids) {
        EXPECT_EQ(parade.world.agent(id)->facing, (Vec2{0, 1}));
        EXPECT_EQ(parade.events_of(id), std::vector{Status::arrived});
    }
}

TEST_P(Formations, EachShapeHasItsRanks) {
    Parade parade;
    ready(parade);
    const Ids ids = parade.add_company({13, 20}, 21, 7);
    float x = 20;
    for (const auto& [formation, ranks] : std::vector<std::pair<Formation, std::vector<int>>>{
             {{.shape = FormationShape::line}, {21}},
             {{.shape = FormationShape::wedge}, {1, 2, 3, 4, 5, 6}},
             {{.shape = FormationShape::keep}, {1, 2, 3, 4, 5, 6}},
             {{.shape = FormationShape::column}, {2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 1}},
             {{.width = 14, .spacing = 3}, {7, 7, 7}},
             {{}, {5, 5, 5, 5, 1}}}) {
        must(parade.world.march(ids, {x += 8, 20}, formation));
        parade.form_up(ids, 20);
        EXPECT_EQ(parade.ranks(ids, {1, 0}), ranks) << x;
    }
}

TEST_P(Formations, AKeptShapeEndsAsItStoodAndOffsetsTurnWithTheFacing) {
    Parade parade;
    ready(parade);
    const Ids ids{parade.add({10, 10}), parade.add({13, 10}), parade.add({10, 16})};
    must(parade.world.march(ids, {41, 32}, {.shape = FormationShape::keep}));
    parade.form_up(ids, 30);
    EXPECT_LT(length(parade.at(ids[1]) - Vec2{43, 30}), 0.1f);
    EXPECT_LT(length(parade.at(ids[2]) - Vec2{40, 36}), 0.1f);
    const std::array<Vec2, 3> offsets{{{0, 0}, {4, 0}, {0, 2}}};
    must(parade.world.march(
        ids, {60, 20}, {.shape = FormationShape::custom, .facing = {0, 1}, .offsets = offsets}));
    parade.form_up(ids, 30);
    EXPECT_LT(length(parade.at(ids[1]) - Vec2{60, 24}), 0.1f);
    EXPECT_LT(length(parade.at(ids[2]) - Vec2{58, 20}), 0.1f);
}

TEST_P(Formations, ItWheelsAtAWaypointAndTurnsAboutBySwappingRanks) {
    Parade parade;
    ready(parade);
    const Ids ids = parade.add_company({13, 8});
    const AgentId leader = ids.front();
    must(parade.world.march(ids, std::array<Place, 2>{{{40, 8}, {40, 30}}}));
    parade.form_up(ids, 35, [&] { ASSERT_LT(parade.worst_lag(ids), 1.5f); });
    EXPECT_NEAR(parade.at(leader).y, 33, 0.3f);
    EXPECT_EQ(parade.world.order(leader)->waypoint, 1);
    const Vec2 before = parade.at(leader);
    must(parade.world.march(ids, {40, 10}));
    parade.form_up(ids, 11);
    EXPECT_LT(length(parade.at(leader) - before - Vec2{0, -20}), 0.5f);
}

TEST_P(Formations, TwoThatMeetHeadOnOrCrossBothFormUp) {
    for (const bool cross_paths : {false, true}) {
        Parade parade(70, 70);
        ready(parade);
        const Ids one = parade.add_company({13, 35});
        const Ids other = parade.add_company(cross_paths ? Vec2{38, 10} : Vec2{63, 35});
        must(parade.world.march(one, {60, 35}));
        must(parade.world.march(other, cross_paths ? Vec2{35, 60} : Vec2{10, 35}));
        parade.form_up(parade.world.agents(), 1.5f * 50 / 2.5f);
        EXPECT_EQ(parade.ranks(one, {1, 0}), std::vector(6, 6));
        EXPECT_EQ(parade.ranks(other, cross_paths ? Vec2{0, 1} : Vec2{-1, 0}), std::vector(6, 6));
    }
}

TEST_P(Formations, LargeBodiesLeadUnlessTheGameSaysOtherwise) {
    for (const bool tanks_behind : {false, true}) {
        Parade parade;
        ready(parade);
        Ids ids = parade.add_company({20, 20}, 24);
        const Ids foot = ids;
        const Ids tanks =
            add_block(parade.world, {.position = {10, 20}, .radius = 1, .turn_rate = 1.2f}, 3, 3);
        ids.insert(ids.end(), tanks.begin(), tanks.end());
        std::vector<std::int32_t> echelons(24, 0);
        echelons.resize(27, tanks_behind ? 1 : 0);
        must(parade.world.march(ids, {60, 20}, {.facing = {1, 0}, .echelons = echelons}));
        parade.form_up(ids, 40);
        EXPECT_GT((parade.middle(tanks).x - parade.middle(foot).x) * (tanks_behind ? -1 : 1), 3);
    }
}

TEST_P(Formations, DeathsCloseTheRanksOnTheMarchAndAtRest) {
    Parade parade;
    ready(parade);
    Ids ids = parade.add_company({13, 20});
    must(parade.world.march(ids, {50, 20}));
    parade.run(3);
    for (const int k : {20, 9, 3, 2}) {
        must(k == 9 ? parade.world.put_away(ids[k]) : parade.world.remove_agent(ids[k]));
        ids.erase(ids.begin() + k);
    }
    parade.run(6);
    EXPECT_EQ(parade.ranks(ids, {1, 0}), (std::vector{6, 6, 6, 6, 6, 2}));
    parade.form_up(ids, 20);
    must(parade.world.remove_agent(ids[0]));
    must(parade.world.move_to(ids[1], {70, 5}));
    ids.erase(ids.begin(), ids.begin() + 2);
    parade.run(8);
    EXPECT_EQ(parade.ranks(ids, {1, 0}), std::vector(5, 6));
}

TEST_P(Formations, ItWaitsForAStragglerButNotForEver) {
    Parade parade;
    ready(parade);
    const Ids ids = parade.add_company({13, 20});
    must(parade.world.march(ids, {70, 20}));
    parade.run(2);
    must(parade.world.teleport(ids[0], {2, 35}));
    const float before = parade.middle(Ids(ids.begin() + 1, ids.end())).x;
    parade.run(4);
    EXPECT_LT(parade.middle(Ids(ids.begin() + 1, ids.end())).x - before, 2.5f);
    must(parade.world.set_max_speed(ids[0], 0));
    parade.form_up(Ids(ids.begin() + 1, ids.end()), 30);
}

TEST_P(Formations, PlacesInAWallMoveAndAGoalThatCannotBeReachedIsSaidSo) {
    Parade parade;
    parade.wall({40, 0, 42, 40});
    parade.wall({30, 19, 32, 21});
    ready(parade);
    const Ids ids = parade.add_company({13, 10});
    for (const Vec2 goal : {Vec2{39, 2}, {33, 20}}) {
        must(parade.world.march(ids, goal));
        parade.form_up(ids, 40);
        EXPECT_LT(parade.worst_lag(ids), 0.25f);
        EXPECT_LT(length(parade.middle(ids) - goal), 4);
    }
    must(parade.world.march(ids, {60, 30}));
    parade.run(30);
    EXPECT_EQ(parade.count(ids, Status::unreachable), 36);
    EXPECT_GT(parade.middle(ids).x, 35);
}

TEST_P(Formations, AGroupThatIsSpreadOutMeetsOnTheWay) {
    Parade parade(160, 80);
    parade.wall({20, 20, 60, 24});
    ready(parade);
    for (const Vec2 camp : {Vec2{10, 10}, {10, 70}, {50, 40}}) {
        parade.add_company(camp, 9, 3);
    }
    const Ids ids = parade.world.agents();
    must(parade.world.march(ids, {150, 40}));
    float rearmost = 50;
    parade.run_until(80, [&] {
        rearmost = std::min(rearmost, parade.at(ids[18]).x);
        return parade.middle(ids).x > 110;
    });
    EXPECT_LT(parade.worst_lag(ids), 0.5f);
    EXPECT_GT(rearmost, 45) << "those who were ahead do not go back";
    parade.form_up(ids, 30);
}

TEST_P(Formations, AnOrderInEveryFrameDoesNotSlowIt) {
    for (const float goal_speed : {0.0f, 0.5f}) {
        Parade parade;
        parade.wall({34, 0, 36, 24});
        ready(parade);
        const Ids ids = parade.add_company({13, 10});
        Vec2 goal{65, 10};
        parade.form_up(ids, 42, [&] {
            goal.y = std::min(goal.y + goal_speed * parade.dt, 25.0f);
            must(parade.world.march(ids, goal));
        });
        EXPECT_LT(length(parade.middle(ids) - goal), 0.1f);
    }
}

TEST_P(Formations, ItGetsPastALineOfThoseWhoHold) {
    Parade parade;
    ready(parade);
    const Ids ids = parade.add_company({13, 20});
    for (int k = 0; k < 16; ++k) {
        must(parade.world.hold(parade.add({35, 12 + 1.05f * k})));
    }
    must(parade.world.march(ids, {70, 20}));
    parade.form_up(ids, 75);
}

TEST(Formation, PassesAGapAtOtherSizesCountsAndStepRates) {
    for (const auto& [scale, across, rate] : {std::tuple{0.1f, 6, 30.0f},
                                              {10.0f, 6, 30.0f},
                                              {1.0f, 2, 30.0f},
                                              {1.0f, 19, 15.0f},
                                              {1.0f, 6, 4.0f},
                                              {1.0f, 6, 240.0f}}) {
        SCOPED_TRACE(::testing::Message() << scale << ", " << across << ", " << rate);
        Parade parade;
        parade.world = World(must(Terrain::create(110, 50, scale)));
        parade.dt = 1 / rate;
        parade.wall({50, 0, 56, 22});
        parade.wall({50, 28, 56, 50});
        const Ids ids = add_block(parade.world,
                                  {.position = Vec2{30, 25} * scale,
                                   .radius = 0.4f * scale,
                                   .max_speed = 3 * scale,
                                   .max_accel = 20 * scale},
                                  across * across, across);
        must(parade.world.march(ids, Vec2{90, 25} * scale, {.facing = {1, 0}}));
        parade.form_up(ids, 30.0f + 3 * across);
        EXPECT_EQ(parade.ranks(ids, {1, 0}, 0.4f * scale), std::vector(across, across));
    }
}

TEST(Formation, GoesRoundAWallThatGoesUpInItsWay) {
    Parade parade;
    const Ids ids = parade.add_company({13, 10});
    must(parade.world.march(ids, {70, 10}));
    parade.run(4);
    parade.wall({32, 0, 33, 28});
    float worst = 0;
    parade.form_up(ids, 50, [&] {
        for (const AgentId id : ids) {
            worst = std::max(worst, length(parade.at(id) - parade.middle(ids)));
        }
    });
    EXPECT_LT(worst, 9);
}

TEST(Formation, ClimbsToAnotherFloorAndJumpsDownALink) {
    Parade parade;
    parade.keeps_promises = false;  // That check knows of one floor.
    parade.world = World(baked(two_floors(), {.links = {{{28, 4, 18}, {15, 0, 18}}}}));
    const Ids ids = parade.add_company({26, 12}, 9, 3);
    for (const float height : {4.0f, 0.0f}) {
        must(parade.world.march(ids, {height > 0 ? 25.0f : 10.0f, 15, height}));
        parade.form_up(ids, 50);
        for (const AgentId id : ids) {
            EXPECT_NEAR(parade.world.agent(id)->position.height, height, 0.3f);
        }
    }
}

TEST(Formation, BadInputIsRefusedAndChangesNothing) {
    Parade parade;
    const Ids ids{parade.add({5, 5}), parade.add({8, 5})};
    const std::array<std::int32_t, 1> echelon{};
    const auto expect_refusal = [&](const Ids& members, const Formation& formation,
                                    const char* cause) {
        const auto result = parade.world.march(members, {20, 20}, formation);
        ASSERT_FALSE(result);
        EXPECT_NE(result.error().message.find(cause), std::string::npos) << result.error().message;
        EXPECT_EQ(parade.world.order(ids[0])->kind, AgentOrder::Kind::none);
    };
    expect_refusal({}, {}, "needs a member");
    expect_refusal({ids[0], ids[1], ids[0]}, {}, "twice");
    expect_refusal({ids[0], {7, 7}}, {}, "removed");
    expect_refusal({ids[0], parade.add({9, 9}, Mobility::immovable)}, {}, "takes no orders");
    expect_refusal(Ids(limits::formation_members + 1), {}, "members");
    expect_refusal(ids, {.shape = FormationShape::custom}, "an offset for each");
    expect_refusal(ids, {.facing = {NAN, 0}}, "facing");
    expect_refusal(ids, {.width = -1}, "width");
    expect_refusal(ids, {.spacing = NAN}, "spacing");
    expect_refusal(ids, {.echelons = echelon}, "echelons");
    EXPECT_FALSE(parade.world.set_end_facing(ids[0], {1, 0}));
    EXPECT_FALSE(parade.world.add_agent({.turn_rate = -1}));
    EXPECT_FALSE(parade.world.add_agent({.turn_radius = NAN}));
}

}  // namespace
}  // namespace muster::testing
