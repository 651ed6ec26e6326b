// A definition in a snapshot. One list of members serves both writing and reading.
#include "steering/compiled_def.hpp"

namespace muster::steering {
namespace {

void pass_target(auto& io, auto& target) {
    io.plain(target.kind, target.point, target.agent, target.group, target.perceived,
             target.offset);
}

void pass_conditions(auto& io, auto& conditions) {
    io.list(conditions, limits::transitions, [&](auto& condition) {
        io.settings(condition);
        io.array(condition.input);
        pass_target(io, condition.target);
    });
}

void pass_behaviour(auto& io, auto& behaviour) {
    io.settings(behaviour);  // First, since reading them resets the rest.
    io.plain(behaviour.kind);
    pass_target(io, behaviour.target);
    pass_target(io, behaviour.other);
    io.array(behaviour.path);
    io.plain(behaviour.region);
    io.array(behaviour.function);
    io.array(behaviour.state);
    pass_conditions(io, behaviour.when);
}

void pass_definition(auto& io, auto& def) {
    io.array(def.name);
    io.settings(def.vehicle);
    io.settings(def.perception);
    io.plain(def.arbiter);
    io.list(def.behaviours, limits::transitions,
            [&](auto& behaviour) { pass_behaviour(io, behaviour); });
    io.list(def.states, limits::transitions, [&](auto& state) {
        io.array(state.name);
        io.plain(state.arbiter);
    });
    io.list(def.transitions, limits::transitions, [&](auto& transition) {
        io.array(transition.from);
        io.array(transition.to);
        pass_conditions(io, transition.when);
    });
    io.list(def.inputs, limits::transitions, [&](auto& input) {
        io.array(input.name);
        io.plain(input.initial);
    });
}

}  // namespace

void write_definition(ByteWriter& out, const SteeringDef& def) {
    pass_definition(out, def);
}

SteeringDef read_definition(ByteReader& in) {
    SteeringDef def;
    pass_definition(in, def);
    return def;
}

}  // namespace muster::steering
