#include "steering/behaviours.hpp"

#include "muster/limits.hpp"

namespace muster::steering {
namespace {

/// What a game's function returned, made safe to use.
Vec3 tamed(const Act& act, Vec3 v, float limit) {
    return std::isfinite(dot(v, v)) ? truncate(act.surroundings().flatten(v), limit) : Vec3{};
}

Desire custom(const Act& act, const CustomBehaviour& function) {
    Situation& situation = act.situation;
    const auto target = situation.find(act.behaviour.target);
    const SteeringView view{
        .self = body_of(act.steered()).seen,
        .max_speed = act.steered().max_speed,
        .time = situation.context.time,
        .behaviour = &act.behaviour,
        .target = target ? &target->seen : nullptr,
        .neighbours = situation.neighbours(),
        .inputs = std::span(situation.memory.inputs).first(situation.compiled.def.inputs.size())};
    const Vec3 change = tamed(act, function(view), 2 * limits::speed);
    return {change, change == Vec3{} ? 0.0f : 1.0f};
}

Desire follow_function(const Act& act, const DirectionField& field) {
    const Vec3 spot = act.midway() + Vec3{0, 0, act.steered().height};
    return act.wish(tamed(act, field(spot), 1) * act.top_speed());
}

Desire about_target(const Act& act, Desire (*behaviour)(const Act&, const Body&)) {
    const auto target = act.situation.find(act.behaviour.target);
    return target ? behaviour(act, *target) : Desire{};
}

}  // namespace

Desire carry_out(const Act& act) {
    using Kind = BehaviourKind;
    const Functions& functions = act.situation.context.functions;
    const std::uint32_t function = act.situation.compiled.behaviours[act.index].function;
    switch (act.behaviour.kind) {
        case Kind::seek:
            return about_target(act, seek);
        case Kind::flee:
            return about_target(act, flee);
        case Kind::arrive:
            return about_target(act, arrive);
        case Kind::pursue:
            return about_target(act, pursue);
        case Kind::evade:
            return about_target(act, evade);
        case Kind::wander:
            return wander(act);
        case Kind::separation:
            return separation(act);
        case Kind::cohesion:
            return cohesion(act);
        case Kind::alignment:
            return alignment(act);
        case Kind::avoid_obstacles:
            return avoid_obstacles(act);
        case Kind::contain:
            return contain(act);
        case Kind::follow_path:
            return act.behaviour.path.empty() ? about_target(act, find_way) : follow_polyline(act);
        case Kind::follow_field:
            return function == none ? about_target(act, find_way)
                                    : follow_function(act, functions.fields[function].function);
        case Kind::offset_pursuit:
            return about_target(act, offset_pursuit);
        case Kind::interpose:
            return about_target(act, interpose);
        case Kind::hide:
            return about_target(act, hide);
        case Kind::follow_leader:
            return about_target(act, follow_leader);
        case Kind::custom:
            return custom(act, functions.behaviours[function].function);
    }
    return {};
}

}  // namespace muster::steering
