// Wandering and flocking.
#include <algorithm>

#include "core/random.hpp"
#include "steering/behaviours.hpp"

namespace muster::steering {
namespace {

/// After so many ticks the wander point has forgotten where it was, so older ones are skipped.
constexpr std::uint32_t most_ticks = 64;

/// Each tick's drift is drawn for that tick, so that it is the same at any step length.
void drift(const Act& act) {
    SteeredAgent& steered = act.situation.steered;
    const std::uint32_t now = act.situation.context.tick;
    const float jitter = act.behaviour.wander_jitter / act.behaviour.wander_radius;
    for (std::uint32_t left = std::min(now - steered.wander_tick, most_ticks); left > 0; --left) {
        Random random(std::uint64_t{steered.id.generation} << 32 | steered.id.index, now - left);
        const Vec3 step{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        steered.wander =
            unit(steered.wander + act.surroundings().flatten(step) * jitter, steered.wander);
    }
    steered.wander_tick = now;
}

Vec3 wander_velocity(const Act& act) {
    const float radius = act.behaviour.wander_radius;
    const Vec3 point = Vec3{act.behaviour.wander_distance, 0, 0} + act.steered().wander * radius;
    const float turn_rate =
        length(act.self().velocity) / std::max(dot(point, point), radius * radius);
    // A push fades over the time that it is held, which would make long steps turn less.
    const float response = act.vehicle().response;
    const float fading = mean_decay(std::min(act.weight * act.situation.horizon / response, 2.0f));
    const Vec3 aside = truncate(Vec3{0, point.y, point.z} * (turn_rate * response / fading), 1);
    return act.self().direction_to_world(Vec3{1, 0, 0} + aside) * act.top_speed();
}

}  // namespace

Desire wander(const Act& act) {
    drift(act);
    const Desire urge = act.wish(wander_velocity(act));
    if (act.situation.compiled.has_contain) {
        return urge;
    }
    // Nobody wants a wanderer that walks into the level's edge, so it contains itself.
    const Desire edge = contain(act);
    const float share = usual_weight(BehaviourKind::contain) / std::max(act.weight, 0.1f);
    return {urge.change + edge.change * share, urge.damping + edge.damping * share};
}

Desire separation(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.behaviour.clearance);
    const Vec3 push =
        sums.coincident > 0 ? sums.repulsion + act.situation.own_direction() : sums.repulsion;
    return {truncate(act.surroundings().flatten(push) / 2, 2) * act.steered().max_speed};
}

Desire cohesion(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.situation.compiled.flock_clearance);
    return {act.surroundings().flatten(sums.mean_offset) * act.steered().max_speed};
}

Desire alignment(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.situation.compiled.flock_clearance);
    return act.situation.neighbour_count() > 0 ? act.wish(sums.mean_velocity) : Desire{};
}

}  // namespace muster::steering
