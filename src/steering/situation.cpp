#include "steering/situation.hpp"

#include "core/random.hpp"
#include "core/trig.hpp"
#include "muster/limits.hpp"

namespace muster::steering {

bool Situation::perceives(const Body& body) const {
    const Perception& perception = plan.def.perception;
    const Vec3 offset = body.spot() - spot();
    const float distance = length(offset);
    return distance <= perception.range &&
           dot(offset, self.forward) >= distance * plan.min_cosine &&
           (!perception.walls_block || stage.surroundings.sees(spot(), body.spot()));
}

Body Situation::body_at(Vec3 spot) const {
    const Vehicle vehicle{.position = stage.surroundings.flatten(spot),
                          .up = stage.surroundings.up()};
    return {{.vehicle = vehicle}, spot.z - vehicle.position.z};
}

std::optional<Body> Situation::find(const Target& target) const {
    const Target meant = resolve(target);
    const bool must_perceive = target.perceived || meant.perceived;
    const auto counts = [&](const Body& body) {
        return body.seen.id != mind.id && (!must_perceive || perceives(body));
    };
    std::optional<Body> body;
    switch (meant.kind) {
        case Target::Kind::own:
            break;
        case Target::Kind::point:
            body = body_at(meant.point);
            break;
        case Target::Kind::agent:
            body = stage.host.find(meant.agent);
            break;
        case Target::Kind::group: {
            const float range = must_perceive ? plan.def.perception.range : 4 * limits::coordinate;
            const Body* nearest = stage.target_groups.nearest(meant.group, spot(), range, counts);
            return nearest == nullptr ? std::nullopt : std::optional(*nearest);
        }
    }
    return body && counts(*body) ? body : std::nullopt;
}

std::uint32_t Situation::neighbour_count() {
    if (!searched_) {
        searched_ = true;
        const Perception& perception = plan.def.perception;
        const Gaze gaze{.slot = slot_,
                        .forward = self.forward,
                        .min_cosine = plan.min_cosine,
                        .own_group = perception.own_group};
        mind.reach = stage.neighbourhood.find(gaze, perception, stage.surroundings, mind.reach,
                                              scratch_.neighbours);
    }
    return scratch_.neighbours.count;
}

std::span<const SeenAgent> Situation::neighbours() {
    const std::uint32_t count = neighbour_count();
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t other = stage.neighbourhood.mind_at(scratch_.neighbours.slot[i]);
        scratch_.seen[i] = body_of(stage.minds[other]).seen;
    }
    return std::span(scratch_.seen).first(count);
}

const FlockSums& Situation::flock_sums(float clearance) {
    if (clearance != summed_clearance_ && neighbour_count() > 0) {
        summed_clearance_ = clearance;
        sums_ = stage.neighbourhood.sum(slot_, scratch_.neighbours, plan.def.perception.range,
                                        clearance);
    }
    return sums_;
}

Vec3 Situation::own_direction() const {
    Random random(mind.id.index, mind.id.generation);
    const Vec2 around = direction_of(random.between(-pi, pi));
    return unit(stage.surroundings.flatten({around.x, around.y, random.between(-1, 1)}));
}

}  // namespace muster::steering
