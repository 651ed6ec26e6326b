// Prints the state hash of a short run of every system on a grid. Its own arithmetic is exact, so
// the hash can change with the compiler's flags only if the library does.
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <muster/world.hpp>
#include <muster/world_evaders.hpp>
#include <muster/world_squads.hpp>
#include <muster/world_steering.hpp>

using namespace muster;

namespace {

/// Adds a block of agents, ten abreast and a metre apart.
std::vector<AgentId> add_block(World& world, int count, Vec2 corner, Group group = {}) {
    std::vector<AgentId> agents;
    for (int i = 0; i < count; ++i) {
        const int row = i / 10;
        const Vec2 offset{static_cast<float>(i % 10), static_cast<float>(row)};
        agents.push_back(world.add_agent({.position = corner + offset, .group = group}).value());
    }
    return agents;
}

void expect(const Result<>& result) {
    if (!result) {
        std::abort();
    }
}

void populate(World& world) {
    const Group hunters{1};
    const AgentId prey = add_block(world, 1, {15, 50}).front();
    const SteeringId herd = world.steering()
                                .define({.behaviours = {{.kind = BehaviourKind::cohesion},
                                                        {.kind = BehaviourKind::alignment},
                                                        {.kind = BehaviourKind::wander}}})
                                .value();
    for (const AgentId id : add_block(world, 100, {15, 20})) {
        expect(world.move_to(id, {50, 30}));
    }
    for (const AgentId id : add_block(world, 100, {38, 20})) {
        expect(world.move_to(id, {10, 30}));
    }
    for (const AgentId id : add_block(world, 30, {45, 50})) {
        expect(world.steering().steer(id, herd));
    }
    for (const AgentId id : add_block(world, 6, {5, 42}, hunters)) {
        expect(world.squads().encircle(id, prey, Role::assault));
    }
    expect(world.evaders().evade(prey, hunters));
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an error should end it.
    auto terrain = Terrain::create(64, 64).value();
    expect(terrain.set_cost({30, 0, 32, 28}, Terrain::wall));
    expect(terrain.set_cost({30, 33, 32, 64}, Terrain::wall));
    World world{terrain};
    populate(world);
    for (int step = 0; step < 600; ++step) {
        expect(world.step(1.0f / 64));
    }
    std::printf("%016" PRIx64 "\n", world.state_hash());
}
