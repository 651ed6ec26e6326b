// A definition in a snapshot. One list of members serves both writing and reading.
#include "steering/compiled_def.hpp"

namespace muster::steering {
namespace {

struct Writer {
    ByteWriter& out;

    void value(const auto& v) { out.write(v); }
    void flag(bool v) { out.write(static_cast<std::uint8_t>(v)); }
    void array(const auto& v) { out.write_array(v); }
    void settings(const auto& v) { out.write_settings(v); }
    void list(const auto& entries, auto each) {
        out.write(static_cast<std::uint32_t>(entries.size()));
        for (const auto& entry : entries) {
            each(entry);
        }
    }
};

struct Reader {
    ByteReader& in;

    template <class T>
    void value(T& v) {
        v = in.read<T>();
    }
    void flag(bool& v) { v = in.read<std::uint8_t>() != 0; }
    void array(auto& v) { in.read_array(v); }
    /// Resets the members that are not parameters, so it has to come first.
    template <class Settings>
    void settings(Settings& v) {
        v = in.read_settings<Settings>();
    }
    void list(auto& entries, auto each) {
        const std::uint32_t count = in.read_count(1);
        in.require(count <= limits::transitions, "a steering definition is too large");
        while (in.ok() && entries.size() < count) {
            each(entries.emplace_back());
        }
    }
};

void pass_target(auto& io, auto& target) {
    io.value(target.kind);
    io.value(target.point);
    io.value(target.agent);
    io.value(target.group);
    io.flag(target.perceived);
    io.value(target.offset);
}

void pass_conditions(auto& io, auto& conditions) {
    io.list(conditions, [&](auto& condition) {
        io.settings(condition);
        io.array(condition.input);
        pass_target(io, condition.target);
    });
}

void pass_behaviour(auto& io, auto& behaviour) {
    io.settings(behaviour);
    io.value(behaviour.kind);
    pass_target(io, behaviour.target);
    pass_target(io, behaviour.other);
    io.array(behaviour.path);
    io.value(behaviour.region);
    io.array(behaviour.function);
    io.array(behaviour.state);
    pass_conditions(io, behaviour.when);
}

void pass_definition(auto io, auto& def) {
    io.array(def.name);
    io.settings(def.vehicle);
    io.settings(def.perception);
    io.value(def.arbiter);
    io.list(def.behaviours, [&](auto& behaviour) { pass_behaviour(io, behaviour); });
    io.list(def.states, [&](auto& state) {
        io.array(state.name);
        io.value(state.arbiter);
    });
    io.list(def.transitions, [&](auto& transition) {
        io.array(transition.from);
        io.array(transition.to);
        pass_conditions(io, transition.when);
    });
    io.list(def.inputs, [&](auto& input) {
        io.array(input.name);
        io.value(input.initial);
    });
}

}  // namespace

void write_definition(ByteWriter& out, const SteeringDef& def) {
    pass_definition(Writer{out}, def);
}

SteeringDef read_definition(ByteReader& in) {
    SteeringDef def;
    pass_definition(Reader{in}, def);
    return def;
}

}  // namespace muster::steering
