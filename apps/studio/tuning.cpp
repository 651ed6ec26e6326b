#include "tuning.hpp"

#include <algorithm>

#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"
#include "scene/failure.hpp"

namespace muster::studio {

void read_tuning(World& world, Scene& scene) {
    scene.crowd = world.settings();
    if (const auto evaders = world.evaders().agents(); !evaders.empty()) {
        scene.evasion = must(world.evaders().settings(evaders.front()));
    }
    if (const auto targets = world.squads().targets(); !targets.empty()) {
        scene.squad = must(world.squads().settings(targets.front()));
    }
    for (SteeringDef& blend : scene.blends) {
        blend = must(world.steering().definition(find_or_define(world, blend)));
        scene.steering = world.steering().settings();
    }
    if (scene.level.terrain) {
        must(scene.level.terrain->set_field_settings(world.terrain()->field_settings()));
    }
}

void copy_tuning(const Scene& from, Scene& scene, World& world) {
    must(world.set_settings(from.crowd));
    scene.evasion = from.evasion;
    for (const AgentId evader : world.evaders().agents()) {
        must(world.evaders().set_settings(evader, from.evasion));
    }
    scene.squad = from.squad;
    for (const AgentId target : world.squads().targets()) {
        must(world.squads().set_settings(target, from.squad));
    }
    for (const SteeringDef& blend : from.blends) {
        must(world.steering().redefine(find_or_define(world, blend), blend));
        must(world.steering().set_settings(from.steering));
        if (std::ranges::count(scene.blends, blend.name, &SteeringDef::name) == 0) {
            scene.blends.push_back(blend);
        }
    }
    if (from.level.terrain) {
        must(world.terrain()->set_field_settings(from.level.terrain->field_settings()));
    }
    read_tuning(world, scene);
}

SteeringId find_or_define(World& world, const SteeringDef& blend) {
    Steering steering = world.steering();
    for (const SteeringId id : steering.definitions()) {
        if (must(steering.definition(id)).name == blend.name) {
            return id;
        }
    }
    return must(steering.define(blend));
}

}  // namespace muster::studio
