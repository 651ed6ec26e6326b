#include <muster/world.hpp>

// Two agents swap places, exactly head on. They need no nudge to break the symmetry.
int main() {
    muster::World world{muster::Terrain::create(40, 20).value()};
    const auto west = world.add_agent({.position = {5, 10}, .radius = 1.5f, .max_speed = 2}).value();
    const auto east = world.add_agent({.position = {35, 10}, .radius = 1.5f, .max_speed = 2}).value();
    world.move_to(west, {35, 10});
    world.move_to(east, {5, 10});
    while (world.step_count() < 120) {
        world.step(0.25f);
    }
    const auto arrived = muster::Status::arrived;
    return world.status(west) == arrived && world.status(east) == arrived ? 0 : 1;
}
