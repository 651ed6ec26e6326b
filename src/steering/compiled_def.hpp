// A definition that has been checked, with its names turned into indices.
#pragma once

#include <string>
#include <vector>

#include "core/bytes.hpp"
#include "steering/steered_agent.hpp"

namespace muster::steering {

/// The game's own functions. They are never removed, so an index stays good.
struct Functions {
    template <class Function>
    struct Named {
        std::string name;
        Function function;
    };
    std::vector<Named<CustomBehaviour>> behaviours;
    std::vector<Named<DirectionField>> fields;
};

/// The index of the entry with this name, or `none`.
template <class Entry>
std::uint32_t index_named(const std::vector<Entry>& entries, std::string_view name) {
    for (std::uint32_t i = 0; i < entries.size(); ++i) {
        if (entries[i].name == name) {
            return i;
        }
    }
    return none;
}

/// What a condition reads.
struct Sense {
    enum class Kind : std::uint8_t { distance, speed, neighbours, time, input };
    Kind kind = Kind::distance;
    std::uint32_t input = 0;
};

struct CompiledDef {
    struct BehaviourLinks {
        std::uint32_t state = none;
        std::uint32_t function = none;
        std::vector<Sense> senses;
    };
    struct TransitionLinks {
        std::uint32_t from = none;
        std::uint32_t to = 0;
        std::vector<Sense> senses;
    };

    SteeringDef def;
    std::vector<BehaviourLinks> behaviours;
    std::vector<TransitionLinks> transitions;
    std::vector<Group> groups;  ///< Those that are targets.
    bool needs_neighbours = false;
    bool has_contain = false;
    /// That of its separation, so that one pass over the neighbours serves all three flocking
    /// rules.
    float flock_clearance = 1;
    float min_cosine = -2;  ///< As in ViewCone.
};

Result<CompiledDef> compile_def(const SteeringDef& def, const Functions& functions);
Result<> check_target(const Target& target);
Result<> check_input(float value);
Result<> check_name(std::string_view what, std::string_view name);

void write_definition(ByteWriter& out, const SteeringDef& def);
/// The result still has to pass compile_def.
SteeringDef read_definition(ByteReader& in);

}  // namespace muster::steering
