// The C++ half of `.ci/dotnet bench`. For each byte that it reads, it runs one frame, and prints
// the frame's nanoseconds and the state hash. bindings/dotnet/Benchmark builds the same world.
#include <fmt/core.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include "muster/world.hpp"

namespace {

template <class T>
muster::Result<T> checked(muster::Result<T> result) {
    if (!result) {
        std::fprintf(stderr, "%s\n", result.error().message.c_str());
        std::exit(EXIT_FAILURE);
    }
    return result;
}

}  // namespace

int main() {
    muster::World world{*checked(muster::Terrain::create(256, 256))};
    checked(world.set_execution({.threads = 1}));
    for (int row = 0; row < 100; ++row) {
        for (int column = 0; column < 100; ++column) {
            const muster::Place start(10 + 1.5f * column, 10 + 1.5f * row);
            checked(world.move_to(*checked(world.add_agent({.position = start})), {240, 240}));
        }
    }
    std::vector<muster::Vec2> positions(world.index_count());
    while (std::getchar() != EOF) {
        const auto start = std::chrono::steady_clock::now();
        checked(world.step(1.0f / 60));
        checked(world.read_positions(positions));
        const std::chrono::nanoseconds time = std::chrono::steady_clock::now() - start;
        fmt::print("{} {}\n", time.count(), world.state_hash());
        std::fflush(stdout);
    }
}
