// The engine's bookkeeping: which agents it has, and under which definitions.
#include "steering/engine.hpp"

#include <algorithm>
#include <utility>

namespace muster::steering {

std::uint32_t Engine::find(AgentId id) const {
    const std::uint32_t at = id.index < place_of_.size() ? place_of_[id.index] : none;
    return at != none && minds_[at].id == id ? at : none;
}

std::span<const Vec3> Engine::forces(std::uint32_t at) const {
    return std::span(forces_).subspan(at * forces_each_,
                                      library.plan(minds_[at].plan).behaviours.size());
}

void Engine::fit_forces(std::size_t behaviours) {
    if (behaviours > forces_each_) {
        forces_each_ = behaviours;
        forces_.clear();
    }
    forces_.resize(minds_.size() * forces_each_);
}

void Engine::note_place(std::uint32_t at) {
    const std::size_t index = minds_[at].id.index;
    place_of_.resize(std::max(place_of_.size(), index + 1), none);
    place_of_[index] = at;
}

std::uint32_t Engine::add(AgentId id, Group group, const Vehicle& vehicle) {
    const auto at = static_cast<std::uint32_t>(minds_.size());
    minds_.push_back({.id = id, .group = group, .vehicle = vehicle});
    memories_.emplace_back();
    note_place(at);
    fit_forces(0);
    return at;
}

void Engine::remove(std::uint32_t at) {
    assign(at, none);
    place_of_[minds_.back().id.index] = at;
    place_of_[minds_[at].id.index] = none;
    if (at + 1 < minds_.size()) {
        minds_[at] = minds_.back();
        memories_[at] = memories_.back();
        std::copy_n(forces_.data() + forces_.size() - forces_each_, forces_each_,
                    forces_.data() + at * forces_each_);
    }
    minds_.pop_back();
    memories_.pop_back();
    fit_forces(0);
}

void Engine::take_vehicle(Mind& mind) const {
    const VehicleSettings& vehicle = library.plan(mind.plan).def.vehicle;
    mind.radius = vehicle.radius;
    mind.max_speed = vehicle.max_speed;
    mind.max_accel = vehicle.max_force / vehicle.mass;
}

void Engine::assign(std::uint32_t at, std::uint32_t plan) {
    Mind& mind = minds_[at];
    if (mind.plan == plan) {
        return;
    }
    if (mind.plan != none) {
        --library.entry(mind.plan).users;
    }
    mind = {.id = mind.id,
            .plan = plan,
            .group = mind.group,
            .vehicle = mind.vehicle,
            .height = mind.height,
            .faced = mind.faced,
            .wander_tick = tick()};
    memories_[at] = {};
    std::fill_n(forces_.data() + at * forces_each_, forces_each_, Vec3{});
    if (plan != none) {
        ++library.entry(plan).users;
        const SteeringDef& def = library.plan(plan).def;
        take_vehicle(mind);
        fit_forces(def.behaviours.size());
        for (std::size_t i = 0; i < def.inputs.size(); ++i) {
            memories_[at].inputs[i] = def.inputs[i].initial;
        }
    }
}

void Engine::replace(std::uint32_t plan, Plan fresh) {
    const SteeringDef old = std::exchange(library.entry(plan).plan, std::move(fresh)).def;
    const SteeringDef& def = library.plan(plan).def;
    fit_forces(def.behaviours.size());
    std::array<bool, limits::behaviours> same_path{};
    for (std::size_t i = 0; i < std::min(old.behaviours.size(), def.behaviours.size()); ++i) {
        same_path[i] = old.behaviours[i].path == def.behaviours[i].path;
    }
    for (std::size_t at = 0; at < minds_.size(); ++at) {
        Mind& mind = minds_[at];
        if (mind.plan != plan) {
            continue;
        }
        take_vehicle(mind);
        mind.decided = 0;
        const std::uint32_t state =
            old.states.empty() ? none : index_named(def.states, old.states[mind.state].name);
        mind.state = state == none ? 0 : state;
        mind.state_time = state == none && !def.states.empty() ? 0 : mind.state_time;

        Memory& memory = memories_[at];
        const auto values = std::exchange(memory.inputs, {});
        for (std::size_t i = 0; i < def.inputs.size(); ++i) {
            const std::uint32_t before = index_named(old.inputs, def.inputs[i].name);
            memory.inputs[i] = before == none ? def.inputs[i].initial : values[before];
        }
        for (std::size_t i = 0; i < memory.passed.size(); ++i) {
            memory.passed[i] = same_path[i] ? memory.passed[i] : 0;
        }
    }
}

}  // namespace muster::steering
