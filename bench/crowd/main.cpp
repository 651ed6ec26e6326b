// The crowd's speed: beside DetourCrowd, at scale, on two threads, and at rest.
// Usage: bench_crowd [plaza | all [LEVEL.map]]
#include <fmt/core.h>
#include <malloc.h>

#include <algorithm>
#include <string_view>

#include "detour_peer.hpp"
#include "measure.hpp"
#include "muster/level_file.hpp"
#include "support/walled_yard.hpp"

namespace muster::bench {
namespace {

constexpr int usual_count = 10'000;
constexpr int rounds = 3;

template <class Measure>
double best_of(int count, Measure measure) {
    double best = measure();
    while (--count > 0) {
        best = std::min(best, measure());
    }
    return best;
}

/// Milliseconds a step.
double run(World& world, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    const auto all_steps = [&] {
        for (int step = 0; step < steps; ++step) {
            must(world.step(dt));
        }
    };
    return time_of(all_steps, clock) / steps;
}

double step_time(const Workload& workload, int threads = 1,
                 clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    World world = populate(workload, threads);
    return run(world, clock);
}

float mean_speed(const World& world) {
    std::vector<Vec2> velocities(world.index_count());
    must(world.read_velocities(velocities));
    float sum = 0;
    for (const Vec2 velocity : velocities) {
        sum += length(velocity);
    }
    return sum / velocities.size();
}

void compare(std::string_view name, const Workload& workload) {
    StepCosts ours;
    StepCosts theirs;
    float our_speed = 0;
    float their_speed = 0;
    for (int round = 0; round < rounds; ++round) {
        World world = populate(workload, 1);
        ours.add_round(steps, [&] { must(world.step(dt)); });
        our_speed = mean_speed(world);
        DetourPeer peer(workload);
        theirs.add_round(steps, [&] { peer.step(); });
        their_speed = peer.mean_speed();
    }
    fmt::print(
        "{:<9} Muster {:.2f} ms a step (slowest {:.2f}), DetourCrowd {:.1f} ms ({:.1f}): {:.1f} "
        "times as fast "
        "(last mean speeds {:.2f} and {:.2f} m/s)\n",
        name, ours.mean(), ours.slowest(), theirs.mean(), theirs.slowest(),
        theirs.mean() / ours.mean(), our_speed, their_speed);
    std::fflush(stdout);
}

std::size_t heap_in_use() {
    const auto info = mallinfo2();
    return info.uordblks + info.hblkhd;
}

void scale(double usual_ms) {
    for (const int count : {usual_count, 100'000, 1'000'000}) {
        const Workload workload = plaza(count);
        std::size_t bytes = 0;
        const double ms = best_of(count < 1'000'000 ? rounds : 1, [&] {
            const std::size_t before = heap_in_use();
            World world = populate(workload, 1);
            const double time = run(world);
            bytes = heap_in_use() - before;
            return time;
        });
        fmt::print(
            "{:>9} agents: {:.0f} ns and {} bytes an agent, {:.2f} times the cost among {}\n",
            count, ms * 1e6 / count, bytes / count, ms / count / (usual_ms / usual_count),
            usual_count);
    }
    for (const int count : {usual_count, 100'000}) {
        const Workload workload = plaza(count);
        const double one = best_of(rounds, [&] { return step_time(workload, 1, CLOCK_MONOTONIC); });
        const double two = best_of(rounds, [&] { return step_time(workload, 2, CLOCK_MONOTONIC); });
        fmt::print("{:>9} agents: two threads are {:.2f} times as fast as one\n", count, one / two);
    }
}

void special_cases(const Workload& workload, double usual_ms) {
    World world = populate(workload, 1);
    run(world);
    std::vector<std::byte> bytes;
    const double saving = best_of(10, [&] { return time_of([&] { world.snapshot(bytes); }); });
    const double restoring =
        best_of(10, [&] { return time_of([&] { must(world.restore(bytes)); }); });
    fmt::print("a snapshot of {} kB costs {:.2f} steps, and restoring it {:.2f}\n",
               bytes.size() / 1000, saving / usual_ms, restoring / usual_ms);

    for (int settling = 0; settling < 12; ++settling) {
        run(world);
    }
    fmt::print(
        "the same crowd, a minute later, costs {:.3f} of a moving one (mean speed {:.4f} m/s)\n",
        best_of(rounds, [&] { return run(world); }) / usual_ms, mean_speed(world));

    const double with_giant = best_of(rounds, [&] {
        World shared = populate(workload, 1);
        const Vec2 middle = workload.terrain.bounds().max / 2;
        const AgentId giant = must(shared.add_agent({.position = {22, middle.y}, .radius = 10}));
        must(shared.move_to(giant, middle));
        return run(shared);
    });
    fmt::print("one agent of radius 10 walking in adds {:.1f}%\n",
               100 * (with_giant / usual_ms - 1));

    const double adding =
        best_of(rounds, [&] { return time_of([&] { must(populate(workload, 1).step(dt)); }); });
    fmt::print("a new world, {} agents, their orders and a first step cost {:.1f} steps\n",
               usual_count, adding / usual_ms);
}

void cold_restore(const Terrain& map, int army) {
    const Workload workload = armies(map, 2000, army);
    World world = populate(workload, 1);
    run(world);
    const double step_ms = run(world);
    std::vector<std::byte> bytes;
    world.snapshot(bytes);
    const double restoring = best_of(rounds, [&] {
        World fresh(workload.terrain);
        return time_of([&] { must(fresh.restore(bytes)); });
    });
    fmt::print(
        "restoring 2000 agents in armies of {} into a new world of that map takes {:.1f} ms, or "
        "{:.0f} steps\n",
        army, restoring, restoring / step_ms);
}

void piles() {
    for (const int count : {500, 5000}) {
        const Workload workload{must(Terrain::create(200, 200)),
                                std::vector<Errand>(count, {{100, 100}, {150, 100}})};
        StepCosts costs;
        for (int round = 0; round < rounds; ++round) {
            World world = populate(workload, 1);
            costs.add_round(steps / 2, [&] { must(world.step(dt)); });
        }
        fmt::print("{} agents on one point: {:.2f} ms a step (slowest {:.2f})\n", count,
                   costs.mean(), costs.slowest());
    }
}

void standing_bodies() {
    const auto cost = [](const Workload& workload) {
        return best_of(rounds, [&] { return step_time(workload); });
    };
    const double among = cost(strewn(1000, 3000, 150));
    fmt::print("3000 immovable agents among 1000 walkers make a step cost {:.1f} times as much\n",
               among / cost(strewn(1000, 0, 150)));
    fmt::print(
        "on ten times the ground, 30000 cost {:.1f} times that, and {:.1f} with 10000 walkers\n",
        cost(strewn(1000, 30'000, 474)) / among, cost(strewn(10'000, 30'000, 474)) / among);
}

void reordering() {
    for (const bool as_mesh : {false, true}) {
        std::array<double, 2> seconds{};
        std::array<double, 2> ms{};
        for (const bool reordered : {false, true}) {
            const int needed = testing::Manhunt(as_mesh, reordered).steps_to_arrive(10'000);
            seconds[reordered] = needed * testing::Manhunt::dt;
            ms[reordered] = best_of(rounds, [&] {
                testing::Manhunt hunt(as_mesh, reordered);
                return time_of([&] {
                           for (int step = 0; step < needed; ++step) {
                               hunt.step();
                           }
                       }) /
                       needed;
            });
        }
        fmt::print(
            "on a {}, re-ordering in every frame takes {:.1f} s against seek's {:.1f}, at "
            "{:.2f} times the cost\n",
            as_mesh ? "navmesh" : "grid", seconds[1], seconds[0], ms[1] / ms[0]);
    }
}

}  // namespace
}  // namespace muster::bench

int main(int argc, char** argv) try {
    using namespace muster::bench;
    fmt::print("{} agents, {} steps, {}\n", usual_count, steps,
               muster::simd_name(muster::Simd::best));
    const Workload open_ground = plaza(usual_count);
    compare("plaza", open_ground);
    if (argc > 1 && std::string_view(argv[1]) == "plaza") {
        return 0;
    }
    compare("jam", jam(usual_count));
    compare("battle", battle(usual_count / 2));
    if (argc > 2) {
        const muster::Terrain map = muster::must(muster::load_terrain(argv[2]));
        compare("real map", armies(map, usual_count));
        Workload on_mesh = armies(map, usual_count / 2);
        on_mesh.is_on_mesh = true;
        compare("navmesh", on_mesh);
        cold_restore(map, 500);
        cold_restore(map, 100);
    }
    const double usual_ms = best_of(2 * rounds, [&] { return step_time(open_ground); });
    special_cases(open_ground, usual_ms);
    standing_bodies();
    piles();
    reordering();
    scale(usual_ms);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
