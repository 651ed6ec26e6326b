#include <muster/world.hpp>
#include <muster/world_evaders.hpp>

int main() {
    using namespace muster;
    World world(*Terrain::create(30, 30));
    const Group wolves{1};
    const AgentId deer = *world.add_agent({.position = {15, 15}, .max_speed = 4});
    for (const Vec2 start : {Vec2{9, 15}, Vec2{21, 15}}) {
        world.seek(*world.add_agent({.position = start, .group = wolves}), deer);
    }
    world.evaders().evade(deer, wolves);
    for (int step = 0; step < 60; ++step) {
        world.step(1.0f / 60);
    }
    return world.evaders().evasion(deer)->fleeing ? 0 : 1;
}
