#include "crowd/neighbour_grid.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"

namespace muster {

TEST(NeighbourGrid, FindsEveryBodyInRangeOnceOnSmallAndOnHugeMaps) {
    Random random(1);
    Jobs jobs({.threads = 1});
    for (const float spread : {0.0f, 20.0f, 300.0f, 30000.0f}) {
        Bodies bodies;
        Vec2 cluster;
        for (int i = 0; i < 600; ++i) {
            if (i % 20 == 0) {
                cluster = {random.between(-spread, spread), random.between(-spread, spread)};
            }
            const std::uint32_t slot = bodies.add();
            bodies.set_place(slot, cluster + Vec2{random.between(0, 9), random.between(0, 9)});
            bodies.radius[slot] = i % 100 == 0 ? 30 : i % 31 == 0 ? 3 : 0.4f;
            bodies.set(slot, body_flag::fixed, i % 17 == 0);
            bodies.set(slot, body_flag::removed, i >= 590);
        }
        NeighbourGrid grid;
        grid.sort(bodies, 5.5f, jobs);
        ASSERT_EQ(bodies.count, 590);
        for (std::size_t i = 0; i < bodies.count; ++i) {
            const float gap = random.between(0, i % 10 == 0 ? 500 : 4);
            std::vector<int> visits(bodies.count);
            for (const Tier& tier : grid.tiers()) {
                grid.for_each_near(tier, bodies.position(i), gap,
                                   [&](std::uint32_t j) { ++visits[j]; });
            }
            for (std::size_t j = 0; j < bodies.count; ++j) {
                const bool in_range =
                    length(bodies.position(j) - bodies.position(i)) - bodies.radius[j] < gap;
                ASSERT_TRUE(visits[j] == 1 || (visits[j] == 0 && !in_range));
            }
        }
    }
}

}  // namespace muster
