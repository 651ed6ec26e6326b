// Behaviours that go toward, away from or along with a target.
#include <algorithm>

#include "steering/behaviours.hpp"

namespace muster::steering {
namespace {

Desire run_at(const Act& act, Vec3 point) {
    return act.wish(velocity_along(act, point - act.self().position, act.top_speed()));
}

Desire run_from(const Act& act, const Body& threat, Vec3 point) {
    const Vec3 position = act.self().position;
    if (length(threat.position() - position) > act.behaviour.panic_distance) {
        return {};
    }
    const Vec3 away = unit(position - point);
    return act.wish((away == Vec3{} ? act.situation.own_direction() : away) * act.top_speed());
}

/// Where the target will be when the two could meet. As that is before it could pass the agent,
/// a target that comes head-on is never foreseen on the far side.
Vec3 foreseen(const Act& act, const Body& target) {
    const Vec3 offset = act.self().position - target.position();
    const float closing = act.top_speed() + std::max(0.0f, dot(target.velocity(), unit(offset)));
    const float time = length(offset) / std::max(closing, 1e-3f);
    return target.position() + target.velocity() * std::min(time, act.behaviour.max_prediction);
}

}  // namespace

Desire seek(const Act& act, const Body& target) {
    return run_at(act, target.position());
}

Desire flee(const Act& act, const Body& threat) {
    return run_from(act, threat, threat.position());
}

Desire arrive(const Act& act, const Body& target) {
    return hold(act, target.position());
}

Desire pursue(const Act& act, const Body& target) {
    return run_at(act, foreseen(act, target));
}

Desire evade(const Act& act, const Body& threat) {
    return run_from(act, threat, foreseen(act, threat));
}

Desire offset_pursuit(const Act& act, const Body& leader) {
    const Target& target = act.behaviour.target;
    const Vec3 offset =
        target.offset +
        (target.kind == Target::Kind::own ? act.situation.memory.target_offset : Vec3{});
    return hold(act, act.surroundings().flatten(leader.seen.vehicle.point_to_world(offset)),
                leader.velocity());
}

Desire interpose(const Act& act, const Body& target) {
    const auto other = act.situation.find(act.behaviour.other);
    return other ? hold(act, (target.position() + other->position()) / 2,
                        (target.velocity() + other->velocity()) / 2)
                 : Desire{};
}

Desire follow_leader(const Act& act, const Body& leader) {
    const Vehicle& frame = leader.seen.vehicle;
    const float spacing = leader.seen.radius + act.steered().radius + act.behaviour.clearance;
    const Vec3 offset = act.self().position - frame.position;
    const float ahead = dot(offset, frame.forward);
    const Vec3 aside = across(offset, frame.forward);
    const float lane =
        spacing + (length(frame.velocity) + act.top_speed()) * act.behaviour.look_ahead;
    if (ahead <= 0 || ahead > lane) {
        return hold(act, frame.position - frame.forward * spacing, frame.velocity);
    }
    // In front of the leader, it clears the lane first and drops back beside it.
    const Vec3 out = length(aside) > 1e-3f ? unit(aside) : frame.side();
    const float in_lane = std::clamp(2 - 2 * length(aside) / spacing, 0.0f, 1.0f);
    const Vec3 back =
        unit(frame.position + out * spacing - frame.forward * spacing - act.self().position);
    return act.wish(unit(out * in_lane + back * (1 - in_lane)) * act.top_speed());
}

}  // namespace muster::steering
