// Whether a world's steps stop allocating.
#pragma once

#include "muster/world.hpp"
#include "support/heap.hpp"

namespace muster::testing {

/// Memory grows until it fits the largest search, and chance decides when that comes. So this looks
/// for 400 steps in a row without an allocation, after some with. `between` is not counted.
template <class Between>
bool stops_allocating(World& world, Between between) {
    int last_allocating = -1;
    for (int step = 0; step < 4000; ++step) {
        between();
        const std::int64_t before = allocation_count();
        if (!world.step(0.1f)) {
            return false;
        }
        if (allocation_count() != before) {
            last_allocating = step;
        } else if (step - last_allocating == 400) {
            return last_allocating >= 0;
        }
    }
    return false;
}

}  // namespace muster::testing
