// Evaders and squads in generated buildings, and how their cost grows with their number. The
// arguments are the number of seeds, and the scale of every length and speed.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "measure.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "support/must.hpp"
#include "tactics/indoor_games.hpp"

namespace {

using namespace muster;
using namespace muster::indoors;

float percent(int part, int whole) {
    return 100.0f * static_cast<float>(part) / static_cast<float>(std::max(whole, 1));
}

void print_row(const char* name, Layout layout, int seeds, float scale) {
    float life = 0;
    float close_time = 0;
    float longest_close_time = 0;
    float firing = 0;
    int ways = 0;
    int taken = 0;
    int reloads = 0;
    int hidden = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        const Building building(layout, seed, scale);
        life += hunt(building, seed);
        for (const Stand stand : {Stand::passage, Stand::room}) {
            const Raid one = raid(building, stand, seed);
            ways += one.has_way_behind ? 1 : 0;
            taken += one.has_way_behind && one.behind >= 2 ? 1 : 0;
            close_time += one.close_time;
            longest_close_time = std::max(longest_close_time, one.close_time);
            reloads += one.reloads_near_cover;
            hidden += one.hidden_reloads;
            firing += one.firing;
        }
    }
    const auto raids = static_cast<float>(2 * seeds);
    fmt::print("| {} | {:.1f} | {:.1f}% of {} | {:.2f}, {:.2f} | {:.1f}% | {:.1f}% |\n", name,
               life / static_cast<float>(seeds), percent(taken, ways), ways, close_time / raids,
               longest_close_time, percent(hidden, reloads),
               100 * firing / raids / static_cast<float>(SquadSettings{}.tokens));
}

/// Once the run is under way.
bench::StepCosts time_steps(World& world) {
    must(world.set_execution({.threads = 1}));
    const auto step = [&] { must(world.step(1.0f / 30)); };
    for (int early = 0; early < 30; ++early) {
        step();
    }
    bench::StepCosts costs;
    costs.add_round(150, step);
    return costs;
}

/// With a chaser for every ten, in a square of this side that has a pillar every 8 m.
bench::StepCosts time_evaders(int count, int side) {
    constexpr Group hunters{1};
    Terrain terrain = must(Terrain::create(side, side));
    for (int y = 3; y + 2 < side; y += 8) {
        for (int x = 3; x + 2 < side; x += 8) {
            must(terrain.set_cost({x, y, x + 2, y + 2}, Terrain::wall));
        }
    }
    World world(std::move(terrain));
    Random random(1);
    const auto anywhere = [&] {
        const float x = random.between(1, static_cast<float>(side - 1));
        const Place place{x, random.between(1, static_cast<float>(side - 1))};
        return world.level().nearest_standing(place, 0.4f, 3).value_or(place);
    };
    for (int i = 0; i < count; ++i) {
        const AgentId prey = must(world.add_agent({.position = anywhere(), .max_speed = 4}));
        must(world.evaders().evade(prey, hunters));
        if (i % 10 == 0) {
            must(world.seek(must(world.add_agent({.position = anywhere(), .group = hunters})),
                            prey));
        }
    }
    return time_steps(world);
}

bench::StepCosts time_squad(int count) {
    World world(must(Terrain::create(300, 300)));
    const AgentId target = must(world.add_agent({.position = {100, 150}, .priority = 8}));
    const int files = static_cast<int>(std::sqrt(count));
    for (int i = 0; i < count; ++i) {
        const int rank = i / files;
        const int file = i % files - files / 2;
        const Vec2 offset{static_cast<float>(rank), static_cast<float>(file)};
        const AgentId id =
            must(world.add_agent({.position = Vec2{115, 150} + offset * 1.5f, .max_speed = 4.5f}));
        must(world.squads().encircle(id, target, static_cast<Role>(i % 4)));
    }
    return time_steps(world);
}

void print_growth(const char* name, const bench::StepCosts& few, const bench::StepCosts& many) {
    fmt::print("| {} | {:.2f} ({:.1f}) | {:.2f} ({:.1f}) | {:.1f} |\n", name, few.mean(),
               few.slowest(), many.mean(), many.slowest(), many.mean() / few.mean());
}

}  // namespace

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape): an error should end it.
    const int seeds = argc > 1 ? std::atoi(argv[1]) : 200;
    const float scale = argc > 2 ? std::strtof(argv[2], nullptr) : 1;
    if (seeds > 0) {
        fmt::print(
            "| Building | Prey lives (s) | Two go behind | Within 1.5 m (s): mean, most "
            "| Hidden while reloading | Fire, of that in the open |\n|---|---|---|---|---|---|\n");
        print_row("Rooms", Layout::rooms, seeds, scale);
        print_row("Corridors", Layout::corridors, seeds, scale);
        print_row("Two storeys", Layout::storeys, seeds, scale);
    }
    if (scale == 1) {
        fmt::print(
            "\n| Step (ms): mean (slowest) | Few | Ten times as many | Ratio "
            "|\n|---|---|---|---|\n");
        const bench::StepCosts few = time_evaders(500, 128);
        print_growth("500 evaders, at one density", few, time_evaders(5000, 405));
        print_growth("500 evaders, in one arena", few, time_evaders(5000, 128));
        print_growth("A squad of 400", time_squad(400), time_squad(4000));
    }
}
