// Saved navmeshes. The input is a list of patches to a sound one, whose checksum is then put right.
// One that loads has to carry agents past an obstacle.
#include <cstdlib>
#include <cstring>

#include "core/bytes.hpp"
#include "muster/world_mesh.hpp"
#include "support/mesh_levels.hpp"

namespace {

using namespace muster;

constexpr std::size_t header_bytes = 32;

std::vector<std::byte> sound_mesh() {
    MeshGeometry geometry = testing::two_floors();
    testing::add_solid(geometry, {{3, 0, 10}, {8, 3, 15}});
    return testing::baked(geometry, {.links = {{{28, 4, 18}, {15, 0, 18}, true, 0, 0, 2, 1}}})
        .save();
}

void walk_about(const NavMesh& mesh) {
    World world(mesh);
    must(world.set_execution({.threads = 1}));
    for (const float radius : {0.4f, 0.8f}) {
        must(world.move_to(
            must(world.add_agent({.position = {2, 8 * radius}, .radius = radius, .max_speed = 20})),
            {25, 15, 4}));
    }
    for (int step = 0; step < 12; ++step) {
        if (step == 3) {
            must(world.mesh().add_obstacle({.position = {14, 7}, .radius = 2}));
        }
        must(world.step(0.2f));
    }
    DrawList shapes;
    world.draw(shapes);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const std::vector<std::byte> sound = sound_mesh();
    std::vector<std::byte> bytes = sound;
    // Each patch is a place, a length of 1 to 4, and that many bytes.
    for (ByteReader in(std::as_bytes(std::span(data, size))); in.ok();) {
        const std::size_t at = in.read<std::uint16_t>() % (bytes.size() - 4);
        std::ranges::copy(in.bytes(1 + in.read<std::uint8_t>() % 4), &bytes[at]);
    }
    const std::uint64_t checksum = hash_bytes(std::span(bytes).subspan(header_bytes));
    std::memcpy(&bytes[header_bytes - sizeof checksum], &checksum, sizeof checksum);
    if (const auto mesh = NavMesh::load(bytes)) {
        walk_about(*mesh);
    } else if (mesh.error().message.find('\n') != std::string::npos) {
        std::abort();  // A message is one line.
    }
    return 0;
}
