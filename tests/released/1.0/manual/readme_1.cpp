#include <cstdio>
#include <muster/world.hpp>

int main() {
    auto terrain = muster::Terrain::create(64, 64).value();
    terrain.set_cost({30, 0, 32, 50}, muster::Terrain::wall);

    muster::World world{terrain};
    const auto scout = world.add_agent({.position = {2, 2}, .radius = 0.4f, .max_speed = 3}).value();
    world.move_to(scout, {60, 40});
    while (world.status(scout) == muster::Status::moving) {
        world.step(1.0f / 60);
    }

    const muster::Vec2 at = world.agent(scout)->position.ground;
    std::printf("the scout stands at %.0f, %.0f\n", at.x, at.y);
    return world.status(scout) == muster::Status::arrived ? 0 : 1;
}
