#include "crowd/oncoming.hpp"

#include "crowd/knob.hpp"
#include "crowd/rank.hpp"

namespace muster {

float oncoming_traffic(const CrowdStep& step, std::size_t slot, Vec2 aim) {
    const Bodies& b = step.bodies;
    const Vec2 from = b.position(slot);
    const Vec2 heading = unit(aim - from);
    const float radius = b.radius[slot];
    const float sight = std::min(length(aim - from) + KNOB(opast, 5.0f) * radius, KNOB(osight, 35.0f) * radius);
    const float width = KNOB(owidth, 2.5f) * radius;
    float total = 0;
    const Vec2 middle = from + heading * (sight / 2);
    step.grid.for_each_near(step.grid.tiers()[0], middle, sight / 2, [&](std::uint32_t j) {
        const Vec2 offset = b.position(j) - from;
        const float along = dot(offset, heading);
        const float against = -dot(b.intent(j), heading);
        const float side = cross(heading, offset);
        if (b.standing[j] > rank::returning && along > 0 && along < sight && std::abs(side - KNOB(oshift, 0.0f) * radius) < width && against > KNOB(oagainst, 0.7f) && (b.layers[j] & b.layers[slot]) != 0 && std::abs(b.height[j] - b.height[slot]) <= step.headroom) {
            total += 1;
        }
    });
    return std::min(1.0f, total * KNOB(ocount, 0.17f));
}

}  // namespace muster
