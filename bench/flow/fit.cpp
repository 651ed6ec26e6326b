#include "fit.hpp"

#include <fmt/core.h>

#include <cmath>
#include <map>
#include <stdexcept>

#include "core/random.hpp"
#include "crowd/tuning.hpp"
#include "score.hpp"

namespace muster::bench {
namespace {

const std::map<std::string, float*>& constants() {
#ifdef MUSTER_FITTING
    return tuning::by_name;
#else
    throw std::runtime_error("constants can be changed only in a build with MUSTER_FITTING");
#endif
}

/// In logarithms, so that every scene counts alike. A failure counts as thrice the time allowed.
double loss(const Seeds& seeds) {
    double sum = 0;
    seeds.for_each([&](std::uint64_t seed) {
        const Score score = score_trial(seeds.trial(seed), {.checks_contacts = false});
        const double jitter = score.reversals / std::max(score.moving_minutes, 1e-9);
        sum += std::log(score.missing > 0 ? 3 * score.ended : (score.last_in + score.ended) / 2) +
               0.01 * std::min(jitter, 50.0);
    });
    return sum / seeds.count;
}

}  // namespace

float& constant(const std::string& name) {
    const auto found = constants().find(name);
    if (found == constants().end()) {
        throw std::runtime_error("no constant is called " + name);
    }
    return *found->second;
}

/// Each round moves a few constants at random. Runs are chaotic, so a move is kept only if it also
/// wins on as many seeds again, which no earlier round has seen.
void fit(const Seeds& seeds, int rounds) {
    const auto read_all = [] {
        std::map<std::string, float> values;
        for (const auto& [name, value] : constants()) {
            values[name] = *value;
        }
        return values;
    };
    const auto loss_with = [](const std::map<std::string, float>& values, const Seeds& some) {
        for (const auto& [name, value] : values) {
            constant(name) = value;
        }
        return loss(some);
    };
    const auto first = read_all();
    auto best = first;
    double least = loss(seeds);
    Random random(seeds.first);
    for (int round = 1; round <= rounds; ++round) {
        auto tried = best;
        for (auto& [name, value] : tried) {
            value *= random.below(12) == 0 ? std::exp(random.between(-0.4f, 0.4f)) : 1;
        }
        const double found = loss_with(tried, seeds);
        const Seeds fresh{seeds.first + round * seeds.count * seeds.stride, seeds.count,
                          seeds.stride, seeds.has_vehicles};
        if (found < least && loss_with(tried, fresh) < loss_with(best, fresh)) {
            best = tried;
            least = found;
        }
        fmt::print("round {}: {:.4f}, best {:.4f}\n", round, found, least);
    }
    for (const auto& [name, value] : best) {
        if (value != first.at(name)) {
            fmt::print("{} {:.3g}\n", name, value);
        }
    }
}

}  // namespace muster::bench
