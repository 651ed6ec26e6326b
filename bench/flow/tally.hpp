// The scores of many runs, as a row of a table.
#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "score.hpp"

namespace muster::bench {

struct Tally {
    int runs = 0;
    int failed = 0;
    int untruthful = 0;
    int unsound = 0;
    double last_in = 0;
    double slowest = 0;
    double ended = 0;
    double reversals = 0;
    double moving_minutes = 1e-9;

    void add(const Score& score) {
        ++runs;
        failed += score.missing > 0 ? 1 : 0;
        untruthful += score.false_arrivals > 0 ? 1 : 0;
        unsound += score.sound ? 0 : 1;
        last_in += score.last_in;
        slowest = std::max(slowest, score.last_in);
        ended += score.ended;
        reversals += score.reversals;
        moving_minutes += score.moving_minutes;
    }

    static void print_heading() {
        fmt::print("{:<16} {:>5} {:>6} {:>6} {:>8} {:>8} {:>8} {:>8} {:>9}\n", "scene", "runs",
                   "failed", "false", "overlaps", "all in", "slowest", "ended", "reversals");
    }

    void print(const std::string& name) const {
        if (runs > 0) {
            fmt::print("{:<16} {:>5} {:>6} {:>6} {:>8} {:>8.1f} {:>8.1f} {:>8.1f} {:>9.1f}\n", name,
                       runs, failed, untruthful, unsound, last_in / runs, slowest, ended / runs,
                       reversals / moving_minutes);
            std::fflush(stdout);
        }
    }
};

}  // namespace muster::bench
