#include <muster/world.hpp>

int main() {
    muster::World world{muster::Terrain::create(32, 32).value()};
    const auto hero = world.add_agent({.position = {4, 4}}).value();
    const auto play = [&](muster::Place goal) {
        world.move_to(hero, goal);
        for (int frame = 0; frame < 8; ++frame) {
            world.step(1.0f / 60);
        }
        return world.state_hash();
    };

    std::vector<std::byte> saved;
    world.snapshot(saved);
    const auto on_the_server = play({28, 4});

    world.restore(saved);
    play({4, 28});  // A client guesses the input, wrongly.
    world.restore(saved);
    return play({28, 4}) == on_the_server ? 0 : 1;  // The real input arrives.
}
