// What the two field benchmarks measure with.
#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

namespace muster::bench {

/// The processor time of this thread, which other programs disturb less than they do the clock.
template <class Work>
double cpu_ms(Work work) {
    const auto now = [] {
        timespec time{};
        clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
        return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) * 1e-6;
    };
    const double start = now();
    work();
    return now() - start;
}

inline double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

}  // namespace muster::bench
