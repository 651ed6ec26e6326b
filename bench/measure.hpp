// What the benchmarks measure with.
#pragma once

#include <algorithm>
#include <ctime>
#include <vector>

namespace muster::bench {

/// The milliseconds that `work` takes: of this thread's processor time, which other programs
/// disturb less, unless another clock is given.
template <class Work>
double time_of(Work work, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    const auto now = [clock] {
        timespec time{};
        clock_gettime(clock, &time);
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
