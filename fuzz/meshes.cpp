// OBJ files. One that loads is baked, and one that bakes has to carry an agent for a few steps.
#include <algorithm>
#include <cstdlib>

#include "muster/navmesh.hpp"
#include "muster/world.hpp"
#include "support/must.hpp"

namespace {

using namespace muster;

/// Large meshes are valid, but would leave little time for others.
BakeSettings coarse_for(const MeshGeometry& geometry) {
    float extent = 0;
    for (const Vec3 vertex : geometry.vertices) {
        extent = std::max(extent, length(vertex - geometry.vertices[0]));
    }
    return {.cell_size = std::max(0.4f, extent / 100)};
}

void walk_across(const NavMesh& mesh) {
    World world(mesh);
    must(world.set_execution({.threads = 1}));
    const auto [min, max] = mesh.bounds();
    std::vector<Place> corners;
    const auto start = mesh.nearest_standing(min, 0.4f, 1000);
    const auto goal = mesh.nearest_standing({max, 4}, 0.4f, 1000);
    if (start && goal) {
        mesh.find_path(*start, *goal, 0.8f, 1e9f, corners);
        world.add_agent({.position = *start, .max_speed = 20}).and_then([&](AgentId id) {
            return world.move_to(id, *goal);
        });
    }
    for (int step = 0; step < 20; ++step) {
        must(world.step(0.2f));
    }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto mesh = parse_obj({reinterpret_cast<const char*>(data), size})
                          .and_then([](const MeshGeometry& geometry) {
                              return NavMesh::bake(geometry, coarse_for(geometry));
                          });
    if (mesh) {
        walk_across(*mesh);
    } else if (mesh.error().message.find('\n') != std::string::npos) {
        std::abort();  // A message is one line.
    }
    return 0;
}
