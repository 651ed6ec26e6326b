// A scene's time: how long it lasts, and when its events happen.
#include <algorithm>
#include <cmath>

#include "core/check.hpp"
#include "muster/limits.hpp"
#include "muster/scene.hpp"
#include "scene/run/mesh_boxes.hpp"

namespace muster {
namespace {

Result<> check_rate(double rate) {
    return check_range("rate", rate, 1 / limits::max_step, 1 / limits::min_step);
}

Result<> change_level(const SceneEvent& event, World& world) {
    if (event.box) {
        return set_box(world, *event.box, event.cost == Terrain::wall);
    }
    if (world.terrain() == nullptr) {
        return fail(ErrorCode::unsupported, "an event changes cells, and a mesh has none");
    }
    return world.terrain()->set_cost(event.area, event.cost);
}

/// Only walkers can be shoved, so the others of the group stay.
Result<> shove_group(const SceneEvent& event, World& world) {
    for (const AgentId id : world.agents()) {
        const AgentDef def = *world.definition(id);
        if (def.group == event.shoved && def.mobility == Mobility::walker &&
            !world.agent(id)->away) {
            MUSTER_TRY(world.shove(id, event.velocity));
        }
    }
    return {};
}

}  // namespace

Result<std::uint64_t> scene_steps(const Scene& scene) {
    MUSTER_TRY(check_rate(scene.rate));
    const double steps = std::nearbyint(scene.duration * scene.rate);
    if (!(scene.duration >= 0)) {
        return fail(ErrorCode::invalid_argument,
                    "duration must be 0 or more, but is " + number_text(scene.duration));
    }
    if (steps > limits::scene_steps) {
        return fail(ErrorCode::limit_exceeded, "duration times rate is " + number_text(steps) +
                                                   " steps, more than the limit of " +
                                                   std::to_string(limits::scene_steps));
    }
    return static_cast<std::uint64_t>(steps);
}

Result<> step_scene(const Scene& scene, World& world) {
    MUSTER_TRY(check_rate(scene.rate));
    const auto first_from = [&](std::uint64_t step) {
        const double time = static_cast<double>(step) / scene.rate;
        return std::ranges::lower_bound(scene.events, time, {}, &SceneEvent::time);
    };
    const auto end = first_from(world.step_count() + 1);
    for (auto event = first_from(world.step_count()); event < end; ++event) {
        MUSTER_TRY(event->shoved ? shove_group(*event, world) : change_level(*event, world));
    }
    return world.step(static_cast<float>(1 / scene.rate));
}

}  // namespace muster
