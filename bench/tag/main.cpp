// Tag: how long each way of fleeing lives in a walled arena. The argument is the number of seeds.
#include <fmt/core.h>

#include <cstdlib>
#include <functional>

#include "evasion/tag.hpp"

namespace {

using namespace muster;
using namespace muster::tag;

using Player = std::function<Outcome(const Game&)>;

struct Tally {
    double mean_life = 0;
    double free_percent = 0;
    double reversals_per_minute = 0;
};

Tally tally(const Player& player, const Rules& rules, int seeds) {
    double lived = 0;
    int free = 0;
    int reversals = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        const Outcome outcome = player(set_up(rules, seed));
        lived += outcome.lived;
        free += outcome.caught ? 0 : 1;
        reversals += outcome.reversals;
    }
    return {lived / seeds, 100.0 * free / seeds, 60 * reversals / lived};
}

void print_row(const char* name, const Player& player, int seeds) {
    const Tally open = tally(player, {}, seeds);
    const auto free_from_ring = [&](int chasers) {
        return tally(player, {.chasers = chasers, .start = Start::ring, .duration = 3}, seeds)
            .free_percent;
    };
    fmt::print("| {} | {:.1f} | {:.2f} | {:.1f}% | {:.1f}% | {:.1f} | {:.1f} |\n", name,
               open.mean_life, open.reversals_per_minute, free_from_ring(2), free_from_ring(3),
               tally(player, {.chasers = 4, .leading = true}, seeds).mean_life,
               tally(player, {.pillars = true}, seeds).mean_life);
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an error should end it.
    const int seeds = argc > 1 ? std::max(std::atoi(argv[1]), 1) : 200;
    fmt::print(
        "| Prey | Life (s) | Reversals a minute | Free of a pincer | Free of a ring of three "
        "| Life, 4 leading (s) | Life, pillars (s) |\n|---|---|---|---|---|---|---|\n");
    print_row(
        "Flee the nearest", [](const Game& game) { return play(game, flee_nearest()); }, seeds);
    print_row(
        "Summed repulsion", [](const Game& game) { return play(game, summed_repulsion()); }, seeds);
    print_row(
        "Bare formula", [](const Game& game) { return play(game, bare_formula()); }, seeds);
    print_row(
        "Formula with flight rules",
        [](const Game& game) { return play(game, evader({.checked = false})); }, seeds);
    print_row(
        "Default evader", [](const Game& game) { return play(game, evader()); }, seeds);
    print_row(
        "Default evader in a World", [](const Game& game) { return play_in_world(game); }, seeds);
}
