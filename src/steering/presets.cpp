#include "core/trig.hpp"
#include "muster/behaviour.hpp"
#include "steering/names.hpp"

namespace muster {
namespace {

struct Preset {
    const char* name;
    VehicleSettings vehicle;
    Perception perception;
    bool flocks = false;
};

constexpr std::array<Preset, 6> presets{{
    {"assassin",
     {.mass = 0.7f, .max_force = 24, .max_speed = 5.5f, .radius = 0.3f, .response = 0.12f},
     {.range = 12, .walls_block = true}},
    {"tank",
     {.mass = 10,
      .max_force = 20,
      .max_speed = 1.8f,
      .radius = 0.9f,
      .turn_rate = degrees(60),
      .response = 0.5f},
     {.range = 8, .angle = degrees(140), .walls_block = true}},
    {"soldier", {.max_speed = 3.5f}, {.range = 10, .angle = degrees(200), .walls_block = true}},
    {"civilian", {.max_force = 5, .max_speed = 1.4f, .radius = 0.3f, .response = 0.4f}, {}},
    {"bird",
     {.max_force = 16, .max_speed = 6, .radius = 0.25f, .response = 0.35f},
     {.range = 5, .angle = degrees(300)},
     true},
    {"fish",
     {.max_force = 8, .max_speed = 2.5f, .radius = 0.15f, .turn_rate = degrees(270)},
     {.range = 3, .angle = degrees(320)},
     true},
}};

SteeringDef definition_of(const Preset& preset) {
    SteeringDef def{
        .name = preset.name, .vehicle = preset.vehicle, .perception = preset.perception};
    def.behaviours = {{.kind = BehaviourKind::avoid_obstacles},
                      {.kind = BehaviourKind::contain},
                      {.kind = BehaviourKind::separation}};
    if (preset.flocks) {
        def.behaviours.push_back({.kind = BehaviourKind::cohesion});
        def.behaviours.push_back({.kind = BehaviourKind::alignment});
    }
    def.behaviours.push_back(
        {.kind = BehaviourKind::wander, .weight = preset.flocks ? 0.4f : 1, .wander_distance = 4});
    return def;
}

}  // namespace

std::span<const char* const> preset_names() {
    static constexpr auto names = steering::names_of(presets);
    return names;
}

Result<SteeringDef> steering_preset(std::string_view name) {
    return steering::find_name("preset", name, preset_names()).map([](std::size_t index) {
        return definition_of(presets[index]);
    });
}

}  // namespace muster
