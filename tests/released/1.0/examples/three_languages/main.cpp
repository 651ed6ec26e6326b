// A crowd files through a gate while a squad rings a fox, a hare flees it and birds roam.
// main.c and csharp/Program.cs make the same calls, and print the same line.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <type_traits>

#include "muster/world.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"

namespace {

template <class T>
T check(muster::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message.c_str());
        std::exit(EXIT_FAILURE);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

}  // namespace

int main() {
    muster::World world{check(muster::Terrain::create(64, 64))};
    check(world.terrain()->set_cost({30, 0, 32, 28}, muster::Terrain::wall));
    const auto add = [&](int x, int y) {
        const muster::Place place{static_cast<float>(x), static_cast<float>(y)};
        return check(world.add_agent({.position = place}));
    };

    const auto fox = add(40, 50);
    check(world.move_to(fox, {10, 50}));
    check(world.evaders().evade(add(34, 51), {.agents = {fox}}));
    const auto bird = check(world.steering().define(check(muster::steering_preset("bird"))));
    for (int i = 0; i < 6; ++i) {
        check(world.squads().encircle(add(50 + 2 * i, 60), fox));
        check(world.steering().steer(add(45 + 2 * i, 10), bird));
        for (int row = 0; row < 8; ++row) {
            check(world.move_to(add(10 + i, 26 + row), {50, 30}));
        }
    }

    int arrivals = 0;
    for (int step = 0; step < 1500; ++step) {
        if (step == 60) {
            check(world.terrain()->set_cost({30, 34, 32, 44}, muster::Terrain::wall));
        }
        check(world.step(1.0f / 60));
        for (const muster::Event& event : world.events()) {
            arrivals += event.status == muster::Status::arrived ? 1 : 0;
        }
    }
    std::printf("%d arrivals, state hash %016" PRIx64 "\n", arrivals, world.state_hash());
}
