#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "steering/engine.hpp"

namespace muster {
namespace {

using steering::Engine;
using steering::none;

Result<std::uint32_t> find_steered(const Engine& engine, AgentId agent) {
    const std::uint32_t at = engine.find(agent);
    if (at == none || engine.agents()[at].compiled == none) {
        return fail(ErrorCode::invalid_argument, "the agent is not under a steering definition");
    }
    return at;
}

template <class Function>
Result<> add_function(std::vector<steering::Functions::Named<Function>>& functions,
                      std::string_view name, Function function) {
    MUSTER_TRY(steering::check_name("function", name));
    if (!function) {
        return fail(ErrorCode::invalid_argument,
                    "the function '" + std::string(name) + "' is empty");
    }
    if (const std::uint32_t index = steering::index_named(functions, name); index != none) {
        functions[index].function = std::move(function);
    } else {
        functions.push_back({std::string(name), std::move(function)});
    }
    return {};
}

}  // namespace

Result<SteeringId> SteeringControls::define(const SteeringDef& def) {
    const FloatMode mode;
    return engine().library.add(def);
}

Result<> SteeringControls::redefine(SteeringId id, const SteeringDef& def) {
    const FloatMode mode;
    MUSTER_TRY(engine().library.find(id));
    auto compiled = steering::compile_def(def, engine().library.functions);
    MUSTER_TRY(compiled);
    engine().replace(id.index, std::move(*compiled));
    return {};
}

Result<> SteeringControls::undefine(SteeringId id) {
    return engine().library.remove(id);
}

Result<SteeringDef> SteeringControls::definition(SteeringId id) const {
    MUSTER_TRY(engine().library.find(id));
    return engine().library.compiled(id.index).def;
}

std::vector<SteeringId> SteeringControls::definitions() const {
    std::vector<SteeringId> ids;
    const auto entries = engine().library.entries();
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
        if (entries[index].defined()) {
            ids.push_back({index, entries[index].generation});
        }
    }
    return ids;
}

Result<> SteeringControls::add_behaviour(std::string_view name, CustomBehaviour behaviour) {
    return add_function(engine().library.functions.behaviours, name, std::move(behaviour));
}

Result<> SteeringControls::add_field(std::string_view name, DirectionField field) {
    return add_function(engine().library.functions.fields, name, std::move(field));
}

Result<> SteeringControls::set_target(AgentId agent, const Target& target) {
    MUSTER_TRY(check_alive(agent));
    auto at = find_steered(engine(), agent);
    MUSTER_TRY(at);
    MUSTER_TRY(steering::check_target(target));
    if (target.kind == Target::Kind::group) {
        return fail(ErrorCode::invalid_argument,
                    "an agent's own target is a point or an agent; name a group in the definition");
    }
    if (target.kind == Target::Kind::agent) {
        MUSTER_TRY(check_alive(target.agent));
    }
    engine().memory(*at).set_target(target);
    return {};
}

Result<> SteeringControls::set_input(AgentId agent, std::string_view name, float value) {
    MUSTER_TRY(check_alive(agent));
    auto at = find_steered(engine(), agent);
    MUSTER_TRY(at);
    MUSTER_TRY(steering::check_input(value));
    const SteeringDef& def = engine().library.compiled(engine().agents()[*at].compiled).def;
    const std::uint32_t index = steering::index_named(def.inputs, name);
    if (index == none) {
        return fail(ErrorCode::invalid_argument,
                    "the agent's definition has no input called '" + std::string(name) + "'");
    }
    engine().memory(*at).inputs[index] = value;
    return {};
}

Result<SteeringReport> SteeringControls::report(AgentId agent) const {
    MUSTER_TRY(check_alive(agent));
    auto at = find_steered(engine(), agent);
    MUSTER_TRY(at);
    const steering::SteeredAgent& steered = engine().agents()[*at];
    const steering::Library::Entry& entry = engine().library.entry(steered.compiled);
    return SteeringReport{{steered.compiled, entry.generation},
                          steered.state,
                          steered.accel * entry.compiled.def.vehicle.mass,
                          engine().forces(*at)};
}

Result<> SteeringControls::set_obstacles(std::span<const Obstacle> obstacles) {
    const FloatMode mode;
    return engine().surroundings.set_obstacles(obstacles);
}

std::span<const Obstacle> SteeringControls::obstacles() const {
    return engine().surroundings.obstacles();
}

Result<> SteeringControls::set_points_of_interest(std::span<const Vec3> points) {
    MUSTER_TRY(steering::check_points_of_interest(points));
    engine().points_of_interest.assign(points.begin(), points.end());
    return {};
}

Result<> SteeringControls::set_settings(const SteeringSettings& settings) {
    MUSTER_TRY(validate(settings));
    engine().settings = settings;
    return {};
}

const SteeringSettings& SteeringControls::settings() const {
    return engine().settings;
}

}  // namespace muster
