// What an agent in a flock costs: by size, by instruction set and by structure.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <ctime>
#include <functional>
#include <memory>
#include <vector>

#include "core/random.hpp"
#include "measure.hpp"
#include "muster/flock.hpp"
#include "muster/world_steering.hpp"
#include "support/must.hpp"

using namespace muster;

namespace {

constexpr float dt = 1.0f / 60;
constexpr int warm_steps = 20;
constexpr int rounds = 7;
constexpr int agent_steps_a_round = 300'000;
constexpr float spacing = 2;  // Metres between neighbours, at every size.

struct Setup {
    const char* name;
    Space space = Space::plane;
    bool in_world = false;
    Execution execution = {.threads = 1};
    SteeringSettings settings = {};
};

SteeringDef boids(Vec3 size) {
    return {.behaviours = {{.kind = BehaviourKind::separation},
                           {.kind = BehaviourKind::cohesion},
                           {.kind = BehaviourKind::alignment},
                           {.kind = BehaviourKind::wander, .weight = 0.4f},
                           {.kind = BehaviourKind::contain, .region = {{}, size}}}};
}

Vec3 volume_for(Space space, int count) {
    const auto side =
        static_cast<float>(space == Space::plane ? std::sqrt(count) : std::cbrt(count));
    return Vec3{side, side, space == Space::plane ? 0 : side} * spacing;
}

Vec3 point_in(Random& random, Vec3 size) {
    return {random.between(0, size.x), random.between(0, size.y), random.between(0, size.z)};
}

std::function<void()> make_flock(const Setup& setup, int count) {
    const Vec3 size = volume_for(setup.space, count);
    auto flock = std::make_shared<Flock>(setup.space);
    must(flock->set_execution(setup.execution));
    must(flock->set_settings(setup.settings));
    const SteeringId def = flock->define(boids(size)).value();
    Random random(1);
    for (int i = 0; i < count; ++i) {
        must(
            flock->add({point_in(random, size), point_in(random, {2, 2, 2}) - Vec3{1, 1, 1}, def}));
    }
    return [flock] { must(flock->step(dt)); };
}

std::function<void()> make_world(const Setup& setup, int count) {
    const Vec3 size = volume_for(Space::plane, count);
    const int cells = static_cast<int>(size.x) + 2;
    auto world = std::make_shared<World>(Terrain::create(cells, cells).value());
    must(world->set_execution(setup.execution));
    const SteeringId def = world->steering().define(boids(size)).value();
    Random random(1);
    for (int i = 0; i < count; ++i) {
        const AgentId id = world->add_agent({xy(point_in(random, size)) + Vec2{1, 1}}).value();
        must(world->steering().steer(id, def));
    }
    return [world] { must(world->step(dt)); };
}

struct Run {
    int count = 0;
    std::function<void()> step = {};
    double best = 1e9;   ///< Nanoseconds for an agent's step, as the mean of a round.
    double slowest = 0;  ///< The same in one step, of any round.
};

/// It takes processor time on one thread, and wall time on several.
void add_round(const Setup& setup, Run& run) {
    const clockid_t clock =
        setup.execution.threads == 1 ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC;
    const int steps = agent_steps_a_round / run.count;
    double total = 0;
    for (int i = 0; i < steps; ++i) {
        const double time = 1e6 * bench::time_of(std::ref(run.step), clock) / run.count;
        total += time;
        run.slowest = std::max(run.slowest, time);
    }
    run.best = std::min(run.best, total / steps);
}

void print_row(const Setup& setup) {
    std::vector<Run> runs{{10'000}, {100'000}};
    for (Run& run : runs) {
        run.step = (setup.in_world ? make_world : make_flock)(setup, run.count);
        for (int i = 0; i < warm_steps; ++i) {
            run.step();
        }
    }
    for (int round = 0; round < rounds; ++round) {
        for (Run& run : runs) {
            add_round(setup, run);
        }
    }
    fmt::print("| {} | {:.0f} ({:.0f}) | {:.0f} ({:.0f}) | {:.2f} |\n", setup.name, runs[0].best,
               runs[0].slowest, runs[1].best, runs[1].slowest, runs[1].best / runs[0].best);
}

}  // namespace

int main() {
    fmt::print("Nanoseconds for one agent's step (in the slowest), with {}\n\n",
               simd_name(Simd::best));
    fmt::print("| Flock | 10,000 | 100,000 | Ratio |\n|---|---|---|---|\n");
    for (const Setup& setup : std::initializer_list<Setup>{
             {.name = "2D"},
             {.name = "2D, scalar", .execution = {.threads = 1, .simd = Simd::scalar}},
             {.name = "2D, quadtree", .settings = {.clustered = true}},
             {.name = "2D, 4 slices", .settings = {.slices = 4}},
             {.name = "2D, 2 threads", .execution = {.threads = 2}},
             {.name = "3D", .space = Space::volume},
             {.name = "3D, scalar",
             .space = Space::volume,
             .execution = {.threads = 1, .simd = Simd::scalar}},
             {.name = "In a World, with the crowd solver", .in_world = true},
         }) {
        print_row(setup);
    }
    return 0;
}
