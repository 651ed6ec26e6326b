#include <gmock/gmock.h>

#include "driver.hpp"
#include "muster/world_evaders.hpp"
#include "scene/failure.hpp"
#include "scene/files.hpp"

namespace muster::studio {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view yard = R"(
format = 1
duration = 60.0
[level]
size = [40, 30]
[[group]]
positions = [[4, 4], [6, 4], [4, 20], [6, 20]]
[[group]]
name = "hare"
positions = [[30, 22]]
evade = ["dog"]
[[group]]
name = "dog"
positions = [[2, 28]]
)";

template <class Settings>
double usual(const Parameter<Settings>& parameter) {
    static const Settings settings;
    return parameter.get(settings);
}

Session yard_session(std::size_t history_bytes = Session::usual_history_bytes) {
    return Session(must(parse_scene(yard)), history_bytes);
}

/// Starts paused.
struct StudioTest : testing::Test {
    StudioTest() { user.key(SDL_SCANCODE_SPACE); }

    World& world() { return studio.session().world(); }
    Vec2 position(std::size_t index) { return must(world().agent(ids[index])).position.ground; }

    void play(int steps) {
        user.key(SDL_SCANCODE_SPACE);
        user.frames(steps - 2);
        user.key(SDL_SCANCODE_SPACE);
    }

    void drag_slider(const char* section, const char* name) {
        const Vec2 grip = user.find({section, name});
        user.button(true);
        user.point(grip + Vec2{125, 0});
        user.button(false);
    }

    Scene save() {
        user.key(SDL_SCANCODE_S, KMOD_LCTRL);
        EXPECT_THAT(studio.notice(), HasSubstr("Saved"));
        return must(load_scene(path));
    }

    test::Folder folder;
    std::filesystem::path path = folder / "yard.toml";
    Studio studio{yard_session(), path};
    Driver user{studio};
    std::vector<AgentId> ids = world().agents();
};

TEST_F(StudioTest, SelectsOrdersPaintsTunesRewindsAndSaves) {
    ASSERT_STREQ(SDL_GetCurrentVideoDriver(), "x11");

    user.drag({2, 2}, {8, 6});
    EXPECT_THAT(studio.tools().selection(), ElementsAre(ids[0], ids[1]));

    const Vec2 goal{20, 4};
    user.click_at(goal, SDL_BUTTON_RIGHT);
    EXPECT_EQ(world().status(ids[0]), Status::moving);
    EXPECT_EQ(world().status(ids[2]), Status::idle);

    user.key(SDL_SCANCODE_3);
    user.drag({12.5f, 0.5f}, {12.5f, 9.5f});
    for (int y = 0; y < 12; ++y) {
        EXPECT_EQ(world().terrain()->cost({12, y}), y < 10 ? Terrain::wall : 1) << y;
    }

    const auto& parameter = parameters<CrowdSettings>().front();
    drag_slider("Crowd", parameter.name);
    const double tuned = parameter.get(world().settings());
    EXPECT_NE(tuned, usual(parameter));

    play(static_cast<int>(90 - world().step_count()));
    ASSERT_EQ(world().step_count(), 90U);
    const std::uint64_t hash_at_90 = world().state_hash();
    EXPECT_GT(position(1).y, 8) << "it goes round the new wall";
    play(300);
    const std::uint64_t hash_at_390 = world().state_hash();
    EXPECT_LT(length(position(0) - goal), 1.5f);
    EXPECT_EQ(position(2), (Vec2{4, 20}));

    for (int half_seconds = 0; half_seconds < 20; ++half_seconds) {
        user.key(SDL_SCANCODE_COMMA);
    }
    EXPECT_EQ(world().step_count(), 90U);
    EXPECT_EQ(world().state_hash(), hash_at_90);
    user.key(SDL_SCANCODE_PERIOD);
    EXPECT_EQ(world().step_count(), 91U);
    play(299);
    EXPECT_EQ(world().state_hash(), hash_at_390);

    const Scene saved = save();
    EXPECT_EQ(parameter.get(saved.crowd), tuned);
    World replay = must(make_world(saved));
    EXPECT_EQ(replay.terrain()->cost({12, 5}), Terrain::wall);
    EXPECT_EQ(replay.agent_count(), ids.size());
    for (int step = 0; step < 390; ++step) {
        must(step_scene(saved, replay));
    }
    const auto at_goal = [&](AgentId id) {
        return length(must(replay.agent(id)).position.ground - goal) < 1.5f;
    };
    EXPECT_EQ(std::ranges::count_if(replay.agents(), at_goal), 2);
}

TEST_F(StudioTest, HoldsGivesRangesChangesTeamsAndBlasts) {
    user.drag({2, 18}, {8, 22});
    user.key(SDL_SCANCODE_H);
    user.find({"team"}, 60);
    user.click();
    const int team = world().agent(ids[3])->team;
    EXPECT_GT(team, 0);

    user.drag({2, 2}, {8, 6});
    user.find({"stop in range"}, 190);
    user.click();
    user.click_at({20, 4}, SDL_BUTTON_RIGHT);
    play(200);
    EXPECT_EQ(world().status(ids[0]), Status::arrived);
    EXPECT_GT(length(position(0) - Vec2{20, 4}), 3);

    user.key(SDL_SCANCODE_7);
    user.click_at({5, 18});
    play(30);
    EXPECT_GT(position(2).y, 21);

    const World saved = must(make_world(save()));
    EXPECT_EQ(must(saved.order(saved.agents()[0])).within, 4);
    EXPECT_EQ(must(saved.order(saved.agents().back())).kind, AgentOrder::Kind::hold);
    EXPECT_EQ(must(saved.agent(saved.agents().back())).team, team);
}

TEST_F(StudioTest, ADragWithTheRightButtonDrawsAFormationsFront) {
    user.drag({2, 2}, {8, 6});
    user.find({"turn rate"}, 60);
    user.click();
    user.drag({20, 8}, {20, 12}, SDL_BUTTON_RIGHT);
    play(400);
    World saved = must(make_world(save()));
    for (const int k : {0, 1}) {
        EXPECT_EQ(world().status(ids[k]), Status::arrived);
        EXPECT_NEAR(position(k).x, 20, 0.2f);
        EXPECT_NEAR(position(k).y, 10, 1);
        EXPECT_GT(world().agent(ids[k])->facing.x, 0.99f);
        EXPECT_EQ(must(saved.order(saved.agents()[k])).kind, AgentOrder::Kind::march);
        EXPECT_GT(must(saved.definition(saved.agents()[k])).turn_rate, 0);
    }
}

TEST(Session, AppendsWaypointsAndPutsAgentsAway) {
    Session session = yard_session();
    const std::array one{session.world().agents().front()};
    session.give(one, {order::Goal{{9, 9}}});
    session.append_waypoint(one, {20, 9});
    EXPECT_EQ(must(session.world().order(one[0])).kind, AgentOrder::Kind::follow_route);
    EXPECT_EQ(std::get<order::Route>(session.scene().groups[0].order).waypoints.size(), 2);
    for (const bool away : {true, false}) {
        session.toggle_away(one);
        EXPECT_EQ(must(session.world().agent(one[0])).away, away);
    }
}

TEST_F(StudioTest, RewindUndoesAStrokeButKeepsTheTuning) {
    user.key(SDL_SCANCODE_4);
    user.drag({10.5f, 10.5f}, {15.5f, 10.5f});
    EXPECT_EQ(world().terrain()->cost({13, 10}), 5);
    const auto& parameter = parameters<CrowdSettings>().front();
    drag_slider("Crowd", parameter.name);
    user.key(SDL_SCANCODE_COMMA);
    EXPECT_EQ(world().terrain()->cost({10, 10}), 1);
    EXPECT_NE(parameter.get(world().settings()), usual(parameter));
    const Scene saved = save();
    EXPECT_EQ(must(make_world(saved)).terrain()->cost({13, 10}), 1);
    EXPECT_EQ(parameter.get(saved.crowd), parameter.get(world().settings()));
}

TEST_F(StudioTest, SpawnedAgentsAndTheirOrderAreSaved) {
    user.key(SDL_SCANCODE_2);
    user.click_at({20, 10});
    EXPECT_EQ(world().agent_count(), ids.size() + 20);
    user.click_at(position(0), SDL_BUTTON_RIGHT);
    const Scene saved = save();
    EXPECT_EQ(saved.groups.back().positions.size(), 20U);
    EXPECT_EQ(std::get<order::Pursue>(saved.groups.back().order).group, saved.groups.front().name);
}

TEST_F(StudioTest, AnEvaderFleesFromThePointerWhichIsNotSaved) {
    user.key(SDL_SCANCODE_6);
    user.point_at({24, 22});
    user.button(true);
    user.point_at({29, 22});
    play(45);
    EXPECT_GT(length(position(4) - Vec2{30, 22}), 1.5f);
    EXPECT_EQ(must(make_world(save())).agent_count(), ids.size());
    user.button(false);
    user.frames(1);
    EXPECT_EQ(world().agent_count(), ids.size());
}

TEST_F(StudioTest, AnEvasionSliderReachesTheEvadersAndTheFile) {
    user.find({"Crowd"});
    user.click();
    user.find({"Evasion"});
    user.click();
    const auto& parameter = parameters<EvasionSettings>().front();
    drag_slider("Evasion", parameter.name);
    const double tuned = parameter.get(must(world().evaders().settings(ids[4])));
    EXPECT_NE(tuned, usual(parameter));
    EXPECT_EQ(parameter.get(save().evasion), tuned);
}

TEST_F(StudioTest, ZoomKeepsTheGroundUnderThePointerAndADragPans) {
    const panel::View before = studio.view();
    const Vec2 pixel{200, 300};
    user.point(pixel);
    user.wheel();
    EXPECT_GT(studio.view().zoom, before.zoom);
    EXPECT_LT(length(studio.view().to_ground(pixel) - before.to_ground(pixel)), 1e-3f);
    const Vec2 centre = studio.view().centre;
    user.drag({10, 10}, {15, 10}, SDL_BUTTON_MIDDLE);
    EXPECT_NEAR(studio.view().centre.x, centre.x - 5, 0.1f);
}

TEST_F(StudioTest, TheFlockFliesWhileTheSceneWaits) {
    const auto picture = [] {
        const auto& vertices = ImGui::GetBackgroundDrawList()->VtxBuffer;
        std::vector<float> xs;
        for (const ImDrawVert& vertex : vertices) {
            xs.push_back(vertex.pos.x);
        }
        return xs;
    };
    user.find({"3D flock"}, 100);
    user.click();
    const std::uint64_t steps = world().step_count();
    const auto before = picture();
    user.frames(1);
    EXPECT_EQ(picture(), before);
    play(3);
    EXPECT_NE(picture(), before);
    EXPECT_EQ(world().step_count(), steps);
}

TEST_F(StudioTest, AFailedSaveSaysWhyAndClosingThenAsksTwice) {
    std::filesystem::create_directory(path);
    user.key(SDL_SCANCODE_3);
    user.click_at({20, 20});
    user.key(SDL_SCANCODE_S, KMOD_LCTRL);
    EXPECT_THAT(studio.notice(), testing::AllOf(HasSubstr("Error"), HasSubstr("yard.toml")));
    EXPECT_TRUE(user.send({.type = SDL_QUIT}));
    EXPECT_FALSE(user.send({.type = SDL_QUIT}));
}

TEST(Session, RewindForgetsTheOldestMomentsPastItsBudget) {
    Session probe = yard_session();
    const std::size_t budget = 8 * probe.history_bytes();
    Session session = yard_session(budget);
    for (int step = 0; step < 1000; ++step) {
        session.step();
        ASSERT_LE(session.history_bytes(), budget);
    }
    session.go_to(0);
    EXPECT_GT(session.world().step_count(), 0U);
    EXPECT_LT(session.world().step_count(), 970U);
    session.go_to(session.moment_count() - 1);
    EXPECT_EQ(session.world().step_count(), 1000U);
}

TEST(Session, ARestartPlaysEveryKindOfOrderAsItWasGiven) {
    for (const order::Any& order : std::initializer_list<order::Any>{
             order::Goal{{20, 9}}, order::Seek{"hare"}, order::Pursue{"hare"},
             order::Evade{{"dog"}}, order::Encircle{"dog"}, order::Steer{"civilian"}}) {
        Session session = yard_session();
        const auto hash_after_a_second = [&] {
            for (int step = 0; step < 30; ++step) {
                session.step();
            }
            return session.world().state_hash();
        };
        session.give(std::span(session.world().agents().data(), 4), {order});
        const std::uint64_t live = hash_after_a_second();
        session.restart();
        EXPECT_EQ(hash_after_a_second(), live) << order.index();
    }
}

TEST(StudioOnAMesh, ShowsOneStoreyAndPlacesAnObstacleThatIsSaved) {
    const test::Folder folder;
    folder.write("two.obj",
                 "v 0 0 0\nv 0 0 20\nv 20 0 20\nv 20 0 0\nf 1 2 3 4\n"
                 "v 0 4 0\nv 0 4 20\nv 20 4 20\nv 20 4 0\nf 5 6 7 8\n");
    folder.write("two.toml",
                 "format = 1\nduration = 9\nlevel.file = 'two.obj'\n[[group]]\npositions = [[3, "
                 "10], [3, 10, 4]]");
    Studio studio(Session(must(load_scene(folder / "two.toml"))), folder / "two.toml");
    Driver user(studio);
    for (int key = 0; key < 5; ++key) {
        user.key(SDL_SCANCODE_PAGEUP);
    }
    const World& world = studio.session().world();
    const auto is_blocked = [](const World& in, float height) {
        return !in.level().sees({3, 10, height}, {17, 10, height});
    };
    user.click_at({3, 10});
    user.click_at({17, 10}, SDL_BUTTON_RIGHT);
    user.key(SDL_SCANCODE_3);
    user.click_at({10, 10});
    EXPECT_TRUE(is_blocked(world, 4));
    EXPECT_FALSE(is_blocked(world, 0));
    user.frames(400);
    EXPECT_EQ(world.status(world.agents()[0]), Status::idle);
    EXPECT_EQ(world.status(world.agents()[1]), Status::arrived);

    studio.session().save(folder / "saved.toml");
    Session saved(must(load_scene(folder / "saved.toml")));
    saved.step();
    EXPECT_TRUE(is_blocked(saved.world(), 4));
    user.key(SDL_SCANCODE_5);
    user.click_at({10, 10});
    EXPECT_FALSE(is_blocked(world, 4));
    EXPECT_TRUE(studio.session().scene().events.empty());
}

}  // namespace
}  // namespace muster::studio
