#include "crowd/oncoming.hpp"

#include "core/simd.hpp"
#include "crowd/rank.hpp"
#include "crowd/tuning.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "crowd/oncoming.cpp"
#include <hwy/foreach_target.h>

#include "crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {
namespace {

using namespace tuning;

float oncoming_traffic(const CrowdStep& step, std::uint32_t slot) {
    const Bodies& b = step.bodies;
    const Vec2 aim = b.aim(slot);
    const Vec2 from = b.position(slot);
    const Vec2 heading = unit(aim - from);
    const float radius = b.radius[slot];
    const float sight =
        std::min(muster::length(aim - from) + past_aim_in_radii * radius, sight_in_radii * radius);
    std::size_t count = 0;
    const auto look = [&](std::uint32_t first, std::uint32_t end) HWY_ATTR {
        for (std::uint32_t j = first; j < end; j += lanes) {
            const Mask comes = -dot(load(b.intent_x[j], b.intent_y[j]), splat(heading)) > head_on;
            if (!any(comes)) {
                continue;
            }
            const Vecs offset = load(b.x[j], b.y[j]) - splat(from);
            const Floats along = dot(offset, splat(heading));
            const Mask in_lane =
                (along > 0) & (along < sight) &
                (hn::Abs(cross(splat(heading), offset)) < half_lane_in_radii * radius);
            count +=
                hn::CountTrue(floats, comes & in_lane & others<true>(step, {slot, first, end}, j) &
                                          greater(load(b.standing[j]), splat(rank::returning)));
        }
    };
    const Vec2 middle = from + heading * (sight / 2);
    if (const Tier& tier = step.grid.tiers()[0]; tier.members > 0) {
        const float range = sight / 2 + tier.max_radius + step.grid.drift();
        step.grid.for_each_run(tier, tier.window({middle, middle}, range), look);
    }
    return std::min(1.0f, static_cast<float>(count) * share_for_each);
}

}  // namespace

void look_for_oncoming(const CrowdStep& step, std::size_t begin, std::size_t end) {
    Bodies& b = step.bodies;
    for (std::size_t slot = begin; slot < end; ++slot) {
        if (b.has(slot, body_flag::looks_far)) {
            b.oncoming[slot] = oncoming_traffic(step, static_cast<std::uint32_t>(slot));
        }
    }
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace muster {

HWY_EXPORT(look_for_oncoming);

void look_for_oncoming(const CrowdStep& step, std::size_t begin, std::size_t end) {
    MUSTER_KERNEL(look_for_oncoming, step.simd_target)(step, begin, end);
}

}  // namespace muster
#endif
