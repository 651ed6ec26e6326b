#include "crowd/oncoming.hpp"

#include "crowd/rank.hpp"
#include "crowd/tuning.hpp"

namespace muster {
namespace {

using namespace tuning;

float oncoming_traffic(const CrowdStep& step, std::size_t slot) {
    const Bodies& b = step.bodies;
    const Vec2 aim = b.aim(slot);
    const Vec2 from = b.position(slot);
    const Vec2 heading = unit(aim - from);
    const float radius = b.radius[slot];
    const float sight =
        std::min(length(aim - from) + past_aim_in_radii * radius, sight_in_radii * radius);
    int count = 0;
    const Vec2 middle = from + heading * (sight / 2);
    step.grid.for_each_near(step.grid.tiers()[0], middle, sight / 2, [&](std::uint32_t j) {
        if (-dot(b.intent(j), heading) <= head_on) {
            return;
        }
        const Vec2 offset = b.position(j) - from;
        const float along = dot(offset, heading);
        const bool in_lane = along > 0 && along < sight &&
                             std::abs(cross(heading, offset)) < half_lane_in_radii * radius;
        const bool solid =
            b.collide(j, slot) && std::abs(b.height[j] - b.height[slot]) <= step.headroom;
        count += in_lane && solid && b.standing[j] > rank::returning ? 1 : 0;
    });
    return std::min(1.0f, static_cast<float>(count) * share_for_each);
}

}  // namespace

void look_for_oncoming(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    for (std::size_t slot = begin; slot < end; ++slot) {
        if (b.has(slot, body_flag::looks_far)) {
            b.oncoming[slot] = oncoming_traffic(step, slot);
        }
    }
}

}  // namespace muster
