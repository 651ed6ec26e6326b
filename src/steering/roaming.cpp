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
    Mind& mind = act.situation.mind;
    const std::uint32_t now = act.situation.stage.tick;
    const float jitter = act.behaviour.wander_jitter / act.behaviour.wander_radius;
    for (std::uint32_t left = std::min(now - mind.wander_tick, most_ticks); left > 0; --left) {
        Random random(std::uint64_t{mind.id.generation} << 32 | mind.id.index, now - left);
        const Vec3 step{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        mind.wander = unit(mind.wander + act.surroundings().flatten(step) * jitter, mind.wander);
    }
    mind.wander_tick = now;
}

}  // namespace

Urge wander(const Act& act) {
    drift(act);
    const Vehicle& self = act.self();
    const Vec3 point =
        Vec3{act.behaviour.wander_distance, 0, 0} + act.mind().wander * act.behaviour.wander_radius;
    // The turn follows from the circle's geometry alone. The divisor undoes the fading of a push
    // over the time that it is held, which would make long steps turn less.
    const float response = act.vehicle().response;
    const float turn =
        length(self.velocity) * response /
        std::max(dot(point, point), act.behaviour.wander_radius * act.behaviour.wander_radius) /
        mean_decay(std::min(act.weight * act.situation.horizon / response, 2.0f));
    const float speed = act.top_speed();
    return act.wish(self.direction_to_world(
        Vec3{speed, 0, 0} + truncate(Vec3{0, point.y, point.z} * (turn * speed), speed)));
}

Urge separation(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.behaviour.clearance);
    const Vec3 push =
        sums.coincident > 0 ? sums.repulsion + act.situation.own_direction() : sums.repulsion;
    return {truncate(act.surroundings().flatten(push) / 2, 2) * act.mind().max_speed};
}

Urge cohesion(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.situation.plan.flock_clearance);
    return {act.surroundings().flatten(sums.mean_offset) * act.mind().max_speed};
}

Urge alignment(const Act& act) {
    const FlockSums& sums = act.situation.flock_sums(act.situation.plan.flock_clearance);
    return act.situation.neighbour_count() > 0 ? act.wish(sums.mean_velocity) : Urge{};
}

}  // namespace muster::steering
