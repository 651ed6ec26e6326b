// Scene files. One that loads has to save too, and to take a few steps if it makes a world.
#include <cstdlib>

#include "muster/scene.hpp"
#include "scene/failure.hpp"

namespace {

using namespace muster;

/// Large scenes are valid, but would leave little time for others.
bool is_small(const Scene& scene) {
    std::size_t agents = 0;
    for (const SceneGroup& group : scene.groups) {
        agents += group.positions.size();
    }
    const auto& terrain = scene.level.terrain;
    return agents <= 100 && (!terrain || terrain->width() * terrain->height() <= 10'000);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto scene = parse_scene({reinterpret_cast<const char*>(data), size},
                                   MUSTER_SOURCE_DIR "/examples/scenes");
    if (!scene && scene.error().message.find('\n') != std::string::npos) {
        std::abort();  // A message is one line.
    }
    if (!scene || !is_small(*scene)) {
        return 0;
    }
    must(save_scene("/dev/null", *scene));
    if (auto world = make_world(*scene)) {
        must(world->set_execution({.threads = 1}));
        for (int step = 0; step < 3; ++step) {
            must(step_scene(*scene, *world));
        }
    }
    return 0;
}
