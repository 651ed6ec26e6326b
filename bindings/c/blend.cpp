// Building a steering definition, a piece at a time.
#include <cfloat>

#include "object.hpp"

using namespace muster;
using namespace muster::c;

static_assert(static_cast<int>(BehaviourKind::custom) == MUSTER_BEHAVIOUR_KIND_CUSTOM);
static_assert(static_cast<int>(Arbiter::state_machine) == MUSTER_ARBITER_STATE_MACHINE);

namespace {

const char* or_empty(const char* text) {
    return text != nullptr ? text : "";
}

Arbiter arbiter_of(muster_arbiter arbiter) {
    return up_to(Arbiter::state_machine, arbiter, "arbiter");
}

template <class T>
int32_t append(std::vector<T>& parts, T part) {
    parts.push_back(std::move(part));
    return static_cast<int32_t>(parts.size() - 1);
}

template <class T>
T& part_at(std::vector<T>& parts, int32_t index, const char* name) {
    if (index < 0 || static_cast<size_t>(index) >= parts.size()) {
        refuse(std::string("the blend has no ") + name + " " + std::to_string(index));
    }
    return parts[index];
}

Condition condition_of(const char* input, const muster_condition* c) {
    need(c, "condition");
    Condition condition{need(input, "input"), from_c(c->target), c->min, c->max, c->fade};
    must(validate(condition));
    return condition;
}

}  // namespace

muster_result muster_blend_create(const char* preset, muster_blend** out) {
    return give(out, [&] {
        return make(preset != nullptr ? must(steering_preset(preset)) : SteeringDef{});
    });
}

muster_result muster_blend_set_arbiter(muster_blend* blend, muster_arbiter arbiter) {
    return call([&] { blend_of(blend).arbiter = arbiter_of(arbiter); });
}

muster_result muster_blend_add_behaviour(muster_blend* blend, const muster_behaviour_def* def,
                                         const muster_vec3 path[], size_t path_count,
                                         const char* function, const char* state, int32_t* out) {
    return give(out, [&] {
        need(def, "def");
        Behaviour behaviour{.kind = up_to(BehaviourKind::custom, def->kind, "the behaviour's kind"),
                            .target = from_c(def->target),
                            .path = from_c(path, path_count, "path"),
                            .region = {from_c(def->region.min), from_c(def->region.max)},
                            .other = from_c(def->other),
                            .function = or_empty(function),
                            .state = or_empty(state)};
        return append(blend_of(blend).behaviours, std::move(behaviour));
    });
}

muster_result muster_blend_set_parameter(muster_blend* blend, int32_t behaviour, const char* name,
                                         double value) {
    return call([&] {
        return set_parameter(part_at(blend_of(blend).behaviours, behaviour, "behaviour"),
                             need(name, "name"), value);
    });
}

muster_result muster_blend_add_behaviour_condition(muster_blend* blend, int32_t behaviour,
                                                   const char* input,
                                                   const muster_condition* condition) {
    return call([&] {
        part_at(blend_of(blend).behaviours, behaviour, "behaviour")
            .when.push_back(condition_of(input, condition));
    });
}

muster_result muster_blend_add_input(muster_blend* blend, const char* name, float initial) {
    return call([&] {
        must(check_range("initial", initial, -FLT_MAX, FLT_MAX));
        blend_of(blend).inputs.push_back({need(name, "name"), initial});
    });
}

muster_result muster_blend_add_state(muster_blend* blend, const char* name,
                                     muster_arbiter arbiter) {
    return call([&] {
        const Arbiter chosen = arbiter_of(arbiter);
        blend_of(blend).states.push_back({need(name, "name"), chosen});
    });
}

muster_result muster_blend_add_transition(muster_blend* blend, const char* from, const char* to,
                                          int32_t* out) {
    return give(out, [&] {
        need(to, "to");
        return append(blend_of(blend).transitions, {or_empty(from), to});
    });
}

muster_result muster_blend_add_transition_condition(muster_blend* blend, int32_t transition,
                                                    const char* input,
                                                    const muster_condition* condition) {
    return call([&] {
        part_at(blend_of(blend).transitions, transition, "transition")
            .when.push_back(condition_of(input, condition));
    });
}
