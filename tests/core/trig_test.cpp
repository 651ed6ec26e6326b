#include "core/trig.hpp"

#include <gtest/gtest.h>

namespace muster {

TEST(Trigonometry, AgreesWithTheStandardLibrary) {
    for (int i = -2000; i <= 2000; ++i) {
        const float angle = static_cast<float>(i) * 0.01f;
        const Vec2 direction = direction_of(angle);
        ASSERT_NEAR(direction.x, std::cos(angle), 3e-7);
        ASSERT_NEAR(direction.y, std::sin(angle), 3e-7);
        ASSERT_NEAR(angle_of(direction * 7), wrap_angle(angle), 1e-6);
        ASSERT_NEAR(decay(std::abs(angle)), std::exp(-std::abs(angle)), 2e-7);
    }
    EXPECT_EQ(angle_of({}), 0);
}

}  // namespace muster
