#include "stored.hpp"

#include <fstream>
#include <sstream>

#include "navmesh/errands.hpp"
#include "scenes.hpp"

namespace muster::testing {
namespace {

/// On examples/scenes/overpass.obj, as it was baked with drops and saved in format 1.
World create_saved() {
    const NavMesh mesh = must(NavMesh::load_file(navmesh_file));
    return send_out(mesh, random_errands(mesh, 1, 40, 5));
}

}  // namespace

std::string read_file(const char* path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

std::string hash_table(const Execution& execution) {
    std::ostringstream table;
    table << std::hex;
    for (const Scene& scene : scenes()) {
        table << scene.name << ' ' << play(scene, execution) << '\n';
    }
    table << "saved " << play({"", create_saved, [](World&) {}, nullptr}, execution) << '\n';
    table << "flocks " << play_flocks(execution) << '\n';
    return table.str();
}

AgentDef cast_member(std::uint32_t index) {
    constexpr std::array<Vec2, cast_size> starts{
        {{2, 3}, {2, 6}, {20, 15}, {18, 10}, {2, 1}, {22, 6}, {14, 14}, {4, 10}}};
    return {.position = starts.at(index),
            .radius = 0.25f + static_cast<float>(index) / 32,
            .mobility = index == statue ? Mobility::immovable : Mobility::walker,
            .group = Group{index}};
}

}  // namespace muster::testing
