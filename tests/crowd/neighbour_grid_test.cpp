#include "crowd/neighbour_grid.hpp"

#include <gtest/gtest.h>

#include "core/random.hpp"
#include "crowd/crowd_step.hpp"
#include "grid/grid_navigator.hpp"

namespace muster {

TEST(NeighbourGrid, FindsEveryBodyInRangeOnceOnSmallAndOnHugeMaps) {
    Random random(1);
    Jobs jobs({.threads = 1});
    const auto navigator = make_grid_navigator(*Terrain::create(1, 1));
    const CrowdSettings settings;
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
        const Sky sky(navigator->level());
        LazyTable<Chassis> chassis;
        const CrowdStep step{.bodies = bodies,
                             .chassis = chassis,
                             .grid = grid,
                             .navigator = *navigator,
                             .sky = sky,
                             .settings = settings,
                             .simd_target = jobs.simd_target()};
        std::vector<muster::Run> room;
        for (std::size_t i = 0; i < bodies.count; ++i) {
            const float gap = random.between(0, i % 10 == 0 ? 500 : 4);
            std::vector<int> visits(bodies.count);
            for (const Tier& tier : grid.tiers()) {
                grid.for_each_near(tier, bodies.position(i), gap,
                                   [&](std::uint32_t j) { ++visits[j]; });
            }
            // The kernels work out the same cells, in lanes.
            std::vector<int> listed(bodies.count);
            for (const muster::Run run : list_runs(step, i, 1, {gap}, room)) {
                std::for_each(listed.begin() + run.from, listed.begin() + run.to,
                              [](int& times) { ++times; });
            }
            ASSERT_EQ(listed, visits);
            for (std::size_t j = 0; j < bodies.count; ++j) {
                const bool in_range =
                    length(bodies.position(j) - bodies.position(i)) - bodies.radius[j] < gap;
                ASSERT_TRUE(visits[j] == 1 || (visits[j] == 0 && !in_range));
            }
        }
    }
}

}  // namespace muster
