#include "crowd/half_planes.hpp"

#include <gtest/gtest.h>

#include <algorithm>

#include "core/random.hpp"
#include "core/trig.hpp"

namespace muster {

TEST(HalfPlanes, NoAllowedVelocityIsNearerThanTheAnswer) {
    Random random(1);
    for (int trial = 0; trial < 2000; ++trial) {
        std::vector<HalfPlane> limits(1 + random.below(8));
        for (HalfPlane& limit : limits) {
            // Coarse angles and bounds of 0, to meet parallel and coincident edges.
            limit.normal = direction_of(degrees(15) * random.below(24));
            limit.bound = std::max(0.0f, random.between(-1, 2));
        }
        const auto allowed = [&](Vec2 v, float slack) {
            return std::ranges::all_of(
                limits, [&](const HalfPlane& h) { return dot(v, h.normal) <= h.bound + slack; });
        };
        const Vec2 wish = direction_of(random.between(-pi, pi)) * 3;
        const Vec2 answer = nearest_allowed(wish, limits);
        ASSERT_TRUE(allowed(answer, 1e-5f)) << trial;
        ASSERT_LE(length(answer), 3.0001f);
        for (int sample = 0; sample < 100; ++sample) {
            const Vec2 other{random.between(-3, 3), random.between(-3, 3)};
            ASSERT_TRUE(!allowed(other, 0) || length(other - wish) > length(answer - wish) - 1e-4f)
                << trial;
        }
    }
}

}  // namespace muster
