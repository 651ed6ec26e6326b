#include <muster/scene.hpp>

int main() {
    auto scene = muster::parse_scene("format = 1\nduration = 10\nlevel.size = [20, 20]");
    if (!scene) {
        return 1;
    }
    scene->groups.push_back({.positions = {{2, 2}}, .order = muster::order::Goal{{15, 12}}});

    auto world = muster::make_world(*scene).value();
    while (world.step_count() < muster::scene_steps(*scene).value()) {
        muster::step_scene(*scene, world);
    }
    return world.status(world.agents()[0]) == muster::Status::arrived ? 0 : 1;
}
