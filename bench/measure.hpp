// What the benchmarks measure with.
#pragma once

#include <algorithm>
#include <ctime>
#include <numeric>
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

/// The times of a run's steps, each the best of all the rounds in which it was taken.
class StepCosts {
public:
    template <class Step>
    void add_round(int count, Step step) {
        best_.resize(count, 1e30);
        for (double& best : best_) {
            best = std::min(best, time_of(step));
        }
    }
    [[nodiscard]] double mean() const {
        return std::reduce(best_.begin(), best_.end()) / static_cast<double>(best_.size());
    }
    [[nodiscard]] double slowest() const { return std::ranges::max(best_); }

private:
    std::vector<double> best_;
};

inline double quantile(std::vector<double> values, double share) {
    std::sort(values.begin(), values.end());
    return values[static_cast<std::size_t>(share * static_cast<double>(values.size() - 1))];
}

}  // namespace muster::bench
