#include "stored.hpp"

#include <fstream>
#include <sstream>

#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"
#include "scenes.hpp"
#include "support/must.hpp"

namespace muster::testing {

std::string read_file(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string hash_table(const Execution& execution) {
    std::ostringstream table;
    table << std::hex;
    for (const Scene& scene : scenes()) {
        table << scene.name << ' ' << play(scene, execution) << '\n';
    }
    table << "flocks " << play_flocks(execution) << '\n';
    return table.str();
}

AgentDef cast_member(std::uint32_t index) {
    constexpr std::array<Vec2, cast_size> starts{
        {{2, 3}, {2, 6}, {20, 15}, {18, 10}, {2, 1}, {22, 6}, {14, 14}, {4, 10}}};
    return {.position = starts.at(index),
            .radius = 0.25f + static_cast<float>(index) / 32,
            .mobility = index == statue ? Mobility::immovable : Mobility::walker,
            .group = Group{index}};
}

World stored_world() {
    Terrain terrain = must(Terrain::create(24, 16));
    must(terrain.set_cost({11, 0, 12, 10}, Terrain::wall));
    World world(terrain);
    std::array<AgentId, cast_size> ids;
    for (std::uint32_t index = 0; index < cast_size; ++index) {
        ids[index] = must(world.add_agent(cast_member(index)));
    }
    must(world.move_to(ids[walker], walker_goal));
    must(world.follow_route(ids[patrol], patrol_route));
    must(world.drive(ids[driver], {1, 0}));
    must(world.seek(ids[chaser], ids[patrol]));
    must(world.evaders().evade(ids[evader], Group{walker}));
    must(world.squads().encircle(ids[soldier], ids[statue]));
    const Behaviour arrive{BehaviourKind::arrive, Target::at({steered_goal.x, steered_goal.y})};
    must(world.steering().steer(ids[steered],
                                must(world.steering().define({.behaviours = {arrive}}))));
    while (world.step_count() < stored_steps) {
        must(world.step(scene_dt));
    }
    return world;
}

}  // namespace muster::testing
