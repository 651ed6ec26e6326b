// Running scenes, and saving them.
#include "files.hpp"
#include "muster/scene.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "scene/failure.hpp"

namespace muster::test {
namespace {

using testing::HasSubstr;
using testing::Not;

Scene open_ground() {
    return {.rate = 30, .level = {.terrain = *Terrain::create(20, 10)}};
}

World after(const Scene& scene, int steps) {
    World world = must(make_world(scene));
    for (int step = 0; step < steps; ++step) {
        must(step_scene(scene, world));
    }
    return world;
}

Scene example(const std::string& name) {
    return must(load_scene(examples() / (name + ".toml")));
}

Scene through_a_file(const Scene& scene, const fs::path& path) {
    must(save_scene(path, scene));
    return must(load_scene(path));
}

TEST(PlayScene, AnEventComesBeforeTheFirstStepThatEndsAfterItsTime) {
    for (const auto& [time, steps] : {std::pair{0.0, 1}, {0.1, 4}, {0.11, 4}, {2.0, 61}}) {
        Scene scene = open_ground();
        scene.events = {{time, {1, 1, 2, 2}}};
        EXPECT_EQ(after(scene, steps - 1).terrain()->cost({1, 1}), 1) << time;
        EXPECT_EQ(after(scene, steps).terrain()->cost({1, 1}), Terrain::wall) << time;
    }
}

TEST(PlayScene, EventsRunInOrderOfTimeAndThenInTheOrderOfTheFile) {
    const Scene scene = must(parse_scene(R"(format = 1
        duration = 1
        level = { size = [3, 1] }
        event = [{ time = 0.2, open = [0, 0, 2, 1], cost = 7 }, { time = 0.2, open = [0, 0, 1, 1] },
                 { time = 0.1, block = [0, 0, 3, 1] }])"));
    EXPECT_EQ(cells(*after(scene, 30).terrain()), ".7#");
}

TEST(PlayScene, ARewoundWorldMeetsItsEventsAgain) {
    Scene scene = open_ground();
    scene.groups = {{.positions = {{2, 5}}, .order = order::Goal{{18, 5}}}};
    scene.events = {{1, {10, 2, 11, 8}}};
    std::vector<std::byte> bytes;
    after(scene, 10).snapshot(bytes);
    World world = after(scene, 90);
    const std::uint64_t hash = world.state_hash();
    ASSERT_TRUE(world.restore(bytes));
    EXPECT_EQ(world.terrain()->cost({10, 5}), 1);
    while (world.step_count() < 90) {
        ASSERT_TRUE(step_scene(scene, world));
    }
    EXPECT_EQ(world.state_hash(), hash);
}

TEST(PlayScene, GroupsOfOneNameAreOneGroupToAnOrder) {
    Scene scene = open_ground();
    scene.groups = {{.positions = {{10, 5}}, .order = order::Seek{"prey"}},
                    {.name = "prey", .positions = {{1, 5}}},
                    {.name = "prey", .positions = {{15, 5}}}};
    const World world = after(scene, 20);
    EXPECT_GT(world.agent(world.agents()[0])->position.ground.x, 11);
}

TEST(PlayScene, AMistakeInASceneThatCodeMadeIsNamed) {
    Scene scene = open_ground();
    scene.groups = {{.name = "red", .agent = {.radius = -1}, .positions = {{2, 2}}}};
    EXPECT_THAT(error_of(make_world(scene)), HasSubstr("group 'red': radius"));
    scene.groups = {{.positions = {{2, 2}}, .order = order::Goals{}}};
    EXPECT_THAT(error_of(make_world(scene)), HasSubstr("0 goals for 1 agents"));
    scene.events = {{.time = 2}, {.time = 1}};
    EXPECT_THAT(error_of(make_world(scene)), HasSubstr("order of time"));
    EXPECT_THAT(error_of(make_world({})), HasSubstr("terrain or a mesh"));
}

TEST(PlayScene, OrdersAndSettingsReachTheirSystems) {
    World tag = after(example("tag"), 1);
    ASSERT_EQ(tag.evaders().agents().size(), 3U);
    EXPECT_EQ(tag.evaders().settings(tag.evaders().agents()[0])->alert_radius, 8);
    World siege = after(example("encircle"), 1);
    EXPECT_EQ(siege.squads().soldiers(siege.agents()[0]).size(), 8U);
    EXPECT_EQ(siege.squads().settings(siege.agents()[0])->tokens, 3);
}

TEST(PlayScene, TheKeysForFightingReachTheWorld) {
    const Scene scene = must(load_scene(MUSTER_SOURCE_DIR "/examples/scenes/siege.toml"));
    World world = must(make_world(scene));
    const std::vector<AgentId> ids = world.agents();
    const auto play_until = [&](double seconds) {
        while (static_cast<double>(world.step_count()) < seconds * scene.rate) {
            must(step_scene(scene, world));
        }
    };
    play_until(32);
    EXPECT_EQ(must(world.order(ids[0])).kind, AgentOrder::Kind::hold);
    EXPECT_EQ(must(world.order(ids[4])).half_size, (Vec2{3, 3}));
    EXPECT_EQ(must(world.order(ids[28])).within, 7);
    EXPECT_EQ(
        std::ranges::count(ids, Status::arrived, [&](AgentId id) { return *world.status(id); }),
        46);
    play_until(32.1);
    EXPECT_TRUE(
        std::ranges::any_of(ids, [&](AgentId id) { return world.agent(id)->velocity.x < -9; }));
}

TEST(PlayScene, TheKeysForMarchingReachTheWorld) {
    const Scene scene = example("parade");
    const World start = after(scene, 0);
    const std::vector<AgentId> ids = start.agents();
    EXPECT_EQ(must(start.definition(ids[0])).turn_rate, 1.2f);
    EXPECT_EQ(must(start.definition(ids.back())).turn_radius, 4);
    EXPECT_EQ(must(start.agent(ids.back())).facing, (Vec2{-1, 0}));
    const World world = after(scene, static_cast<int>(must(scene_steps(scene))));
    for (const AgentId id : ids) {
        const bool is_car = id == ids.back();
        EXPECT_EQ(world.status(id), Status::arrived);
        EXPECT_EQ(must(world.order(id)).kind == AgentOrder::Kind::march, !is_car);
        EXPECT_NEAR(must(world.agent(id)).facing.y, is_car ? -1 : 1, 0.01f);
    }
    EXPECT_GT(must(world.agent(ids[0])).position.ground.y, 18) << "both groups are one box";
}

TEST(SaveScene, EveryExampleRunsTheSameAfterSavingAndSavesTheSameAgain) {
    int count = 0;
    for (const auto& file : fs::directory_iterator(examples())) {
        if (file.path().extension() == ".toml") {
            SCOPED_TRACE(file.path());
            const Folder folder;
            const Scene scene = must(load_scene(file.path()));
            const Scene saved = through_a_file(scene, folder / "first.toml");
            EXPECT_EQ(after(saved, 40).state_hash(), after(scene, 40).state_hash());
            ASSERT_TRUE(save_scene(folder / "second.toml", saved));
            EXPECT_EQ(contents(folder / "second.toml"), contents(folder / "first.toml"));
            ++count;
        }
    }
    EXPECT_GE(count, 7);
}

TEST(SaveScene, WhatCodeChangedComesBack) {
    Scene scene = open_ground();
    scene.rate = 59.94;
    scene.level.terrain = must(Terrain::create(20, 10, 0.7f));
    Terrain& terrain = *scene.level.terrain;
    must(terrain.set_cost({2, 1, 5, 3}, 200));
    must(terrain.set_current({4, 4, 6, 5}, {Compass::north_west, Current::one_way}));
    must(terrain.add_movement_class({.radius = 1.5f}));
    must(terrain.set_field_settings({.sharers = 3}));
    scene.evasion.checked = false;
    scene.squad.inner_radius = 10 / 3.0f;
    scene.events = {{0.1, {1, 1, 2, 2}, 40}};
    scene.groups = {{.name = "\"Ünï\" \\ '''\n# [x]",
                     .agent = {.layers = 0xffffffff, .movement_class = 1},
                     .positions = {{1 / 3.0f, 1e-7f}}}};

    const Scene saved = through_a_file(scene, Folder() / "a.toml");
    const Terrain ground = saved.level.terrain.value_or(*Terrain::create(1, 1));
    EXPECT_EQ(saved.rate, 59.94);
    EXPECT_EQ(cells(ground), cells(terrain));
    EXPECT_EQ(ground.cell_size(), 0.7f);
    EXPECT_EQ(ground.cost({4, 2}), 200);
    EXPECT_EQ(ground.current({5, 4}), terrain.current({5, 4}));
    EXPECT_EQ(ground.movement_classes().back().radius, 1.5f);
    EXPECT_EQ(ground.field_settings().sharers, 3);
    EXPECT_EQ(saved.evasion, scene.evasion);
    EXPECT_EQ(saved.squad, scene.squad);
    EXPECT_EQ(saved.events.at(0).cost, 40);
    EXPECT_EQ(saved.groups.at(0).name, scene.groups[0].name);
    EXPECT_EQ(saved.groups[0].agent.layers, 0xffffffff);
    EXPECT_EQ(saved.groups[0].agent.movement_class, 1);
    EXPECT_EQ(saved.groups[0].positions.at(0).ground, scene.groups[0].positions[0].ground);
}

TEST(SaveScene, EveryPresetComesBack) {
    for (const char* name : preset_names()) {
        Scene scene = open_ground();
        scene.blends = {must(steering_preset(name))};
        scene.blends[0].name = "blend";
        scene.groups = {{.positions = {{5, 5}, {7, 5}, {6, 7}}, .order = order::Steer{"blend"}}};
        EXPECT_EQ(after(through_a_file(scene, Folder() / "a.toml"), 60).state_hash(),
                  after(scene, 60).state_hash())
            << name;
    }
}

TEST(SaveScene, ALevelStaysInItsFileUntilItIsEdited) {
    const Folder folder;
    fs::copy(level("yard.map"), folder / "yard.map");
    fs::create_directory(folder / "deeper");
    const fs::path path = folder / "deeper/a.toml";
    Scene scene =
        must(parse_scene("format = 1\nduration = 1\nlevel.file = 'yard.map'", folder / ""));
    ASSERT_TRUE(save_scene(path, scene));
    EXPECT_THAT(contents(path), HasSubstr("file = \"../yard.map\""));

    scene.level.terrain = must(Terrain::create(6, 4));
    ASSERT_TRUE(save_scene(path, scene));
    EXPECT_THAT(contents(path), Not(HasSubstr("yard.map")));
    EXPECT_THAT(contents(path), HasSubstr(repeated("......\n", 4)));
}

TEST(SaveScene, ASceneThatWouldNotLoadLeavesTheOldFileWhole) {
    const Folder folder;
    Scene scene = open_ground();
    scene.groups = {{.order = order::Seek{"nobody"}}};
    EXPECT_THAT(error_of(save_scene(folder.write("a.toml", "old"), scene)), HasSubstr("'nobody'"));
    EXPECT_EQ(contents(folder / "a.toml"), "old");
    EXPECT_EQ(folder.file_count(), 1);
}

}  // namespace
}  // namespace muster::test
