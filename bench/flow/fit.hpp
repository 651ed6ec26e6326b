// Sets and fits the constants of crowd/tuning.hpp. That needs a build with MUSTER_FITTING.
#pragma once

#include <cstdint>
#include <string>

#include "families.hpp"

namespace muster::bench {

struct Seeds {
    int first = 0;
    int count = 0;
    int stride = 1;
    bool has_vehicles = false;

    [[nodiscard]] Trial trial(std::uint64_t seed) const {
        return has_vehicles ? generate_traffic(seed) : generate_trial(seed);
    }

    template <class Visit>
    void for_each(Visit visit) const {
        for (int i = 0; i < count; ++i) {
            visit(first + std::int64_t{i} * stride);
        }
    }
};

/// Throws if there is none of this name.
float& constant(const std::string& name);

/// Prints each constant that it has changed.
void fit(const Seeds& seeds, int rounds);

}  // namespace muster::bench
