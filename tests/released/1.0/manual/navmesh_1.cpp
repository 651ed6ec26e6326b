#include <muster/navmesh.hpp>
#include <muster/world.hpp>

int main() {
    // Two platforms, the second 2 m higher, and a jump between them.
    const auto geometry = muster::parse_obj(
        "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\nf 1 2 3 4\n"
        "v 13 2 0\nv 13 2 10\nv 23 2 10\nv 23 2 0\nf 5 6 7 8\n");
    const muster::MeshRules rules{.links = {{.from = {9, 0, 5}, .to = {14, 2, 5}}}};
    const auto mesh = muster::NavMesh::bake(geometry.value(), {.agent_radius = 0.4f}, rules);

    muster::World world(mesh.value());
    const auto scout = world.add_agent({.position = {2, 2}}).value();
    world.move_to(scout, {20, 8, 2});  // x, z, and then the height
    while (world.status(scout) == muster::Status::moving) {
        world.step(1.0f / 60);
    }
    return world.status(scout) == muster::Status::arrived ? 0 : 1;
}
