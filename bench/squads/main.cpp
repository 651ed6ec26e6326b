// Squads: how fast and how well they surround a target, and what 100 of them cost. The argument is
// the number of seeds.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "measure.hpp"
#include "support/must.hpp"
#include "tactics/siege.hpp"

namespace {

using namespace muster;
using namespace muster::siege;

void print_row(const char* name, const Rules& rules, int seeds) {
    std::vector<float> times;
    Outcome all;
    for (int seed = 0; seed < seeds; ++seed) {
        const Outcome one = play(rules, seed);
        times.push_back(one.closed_at);
        all.closed_share += one.closed_share;
        all.clear_share += one.clear_share;
        all.swaps += one.swaps;
        all.reversals += one.reversals;
        all.blocked_tokens += one.blocked_tokens;
        all.nearest_pass = std::min(all.nearest_pass, one.nearest_pass);
        all.most_tokens = std::max(all.most_tokens, one.most_tokens);
        all.longest_wait = std::max(all.longest_wait, one.longest_wait);
    }
    std::ranges::sort(times);
    const auto runs = static_cast<float>(seeds);
    const float soldier_minutes = runs * static_cast<float>(rules.soldiers) * rules.duration / 60;
    const float slow = times[(times.size() * 95 + 99) / 100 - 1];
    fmt::print("| {} | {} | {:.1f}% | {:.2f} | {:.2f} |", name,
               slow == never ? "never" : fmt::format("{:.1f}", slow), 100 * all.closed_share / runs,
               all.nearest_pass, static_cast<float>(all.reversals) / soldier_minutes);
    if (rules.chase) {
        fmt::print(" | | | | |\n");
        return;
    }
    fmt::print(" {:.2f} | {:.1f}% | {} | {} | {:.1f} |\n",
               static_cast<float>(all.swaps) / soldier_minutes, 100 * all.clear_share / runs,
               all.most_tokens, all.blocked_tokens, all.longest_wait);
}

/// Adds a round of the steps of 100 squads of 8, whose targets walk.
void time_many(bool chase, bool pillars, bench::StepCosts& costs) {
    constexpr int pitch = 48;
    constexpr int steps = 600;
    Terrain terrain = Terrain::create(11 * pitch, 11 * pitch).value();
    for (int y = 4; pillars && y < terrain.height(); y += 16) {
        for (int x = 4; x < terrain.width(); x += 16) {
            must(terrain.set_cost({x, y, x + 2, y + 2}, Terrain::wall));
        }
    }
    World world(std::move(terrain));
    must(world.set_execution({.threads = 1}));
    for (int squad = 0; squad < 100; ++squad) {
        const int row = squad / 10;
        const Vec2 centre =
            Vec2{static_cast<float>(squad % 10 + 1), static_cast<float>(row + 1)} * pitch;
        const AgentId target = world.add_agent({.position = centre, .priority = 8}).value();
        must(world.drive(target, {1, 0}));
        for (const Recruit& recruit : muster_squad(world, centre, {}, squad)) {
            must(chase ? world.seek(recruit.agent, target)
                       : world.squads().encircle(recruit.agent, target, recruit.role));
        }
    }
    costs.add_round(steps, [&] { must(world.step(1.0f / 30)); });
}

void print_times(const char* name, bool pillars) {
    bench::StepCosts squads;
    bench::StepCosts chasers;
    for (int round = 0; round < 2; ++round) {
        time_many(false, pillars, squads);
        time_many(true, pillars, chasers);
    }
    fmt::print("| {} | {:.2f} ({:.2f}) | {:.2f} ({:.2f}) | {:.1f} |\n", name, squads.mean(),
               squads.slowest(), chasers.mean(), chasers.slowest(), squads.mean() / chasers.mean());
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an error should end it.
    const int seeds = argc > 1 ? std::max(std::atoi(argv[1]), 1) : 200;
    fmt::print(
        "| Case | Closed in 95% of seeds by (s) | Stays closed | Nearest pass (m) | Reversals a "
        "minute "
        "| Swaps a minute | Clear line | Most tokens | Tokens while blocked | Longest wait (s) |\n"
        "|---|---|---|---|---|---|---|---|---|---|\n");
    print_row("Plain chasing, still target", {.chase = true}, seeds);
    print_row("Plain chasing, walking target", {.motion = Motion::walking, .chase = true}, seeds);
    print_row("Squad, still target", {}, seeds);
    print_row("Squad, walking target", {.motion = Motion::walking}, seeds);
    print_row("Squad, spinning target", {.motion = Motion::spinning}, seeds);
    print_row("Squad of 12", {.soldiers = 12}, seeds);
    const int fewer = (seeds + 3) / 4;
    print_row("Squad of tanks", {.role = Role::tank}, fewer);
    print_row("Squad of snipers", {.role = Role::sniper}, fewer);
    print_row("Squad at speed 3", {.speed = 3}, fewer);
    print_row("Squad at speed 3, walking target", {.motion = Motion::walking, .speed = 3}, fewer);

    fmt::print(
        "\n| 100 squads of 8 | Step (ms): mean (slowest) | The same agents chasing (ms) | Ratio "
        "|\n|---|---|---|---|\n");
    print_times("Open ground", false);
    print_times("Among pillars", true);
}
