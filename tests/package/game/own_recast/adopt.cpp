// A game with a Detour of its own adopts one mesh and bakes another, and says how each went.
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <array>
#include <cstdio>
#include <muster/navmesh.hpp>

using namespace muster;

namespace {

/// Two squares of 10 m, side by side.
bool make_yard(dtNavMesh& mesh) {
    constexpr unsigned short wall = 0xffff;
    constexpr std::array<unsigned short, 18> vertices{0,  0, 0, 0,  0, 10, 10, 0, 10,
                                                      10, 0, 0, 20, 0, 10, 20, 0, 0};
    constexpr std::array<unsigned short, 16> polygons{0, 1, 2, 3, wall, wall, 1,    wall,
                                                      3, 2, 4, 5, 0,    wall, wall, wall};
    constexpr std::array<unsigned short, 2> flags{1, 1};
    constexpr std::array<unsigned char, 2> areas{};
    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = 6;
    params.polys = polygons.data();
    params.polyFlags = flags.data();
    params.polyAreas = areas.data();
    params.polyCount = 2;
    params.nvp = 4;
    params.walkableHeight = params.cs = params.ch = 1;
    const dtNavMeshParams one_tile{{0, 0, 0}, 20, 20, 1, 2};
    unsigned char* data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&params, &data, &size) && dtStatusSucceed(mesh.init(&one_tile)) &&
           dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

void report(const char* call, const Result<NavMesh>& mesh) {
    if (!mesh) {
        std::printf("%s is refused: %s\n", call, mesh.error().message.c_str());
    } else {
        const bool right = mesh->sees({2, 5}, {18, 5}) && !mesh->sees({2, 5}, {22, 5});
        std::printf("%s %s\n", call, right ? "works" : "gives another mesh");
    }
}

}  // namespace

int main() {
    dtNavMesh yard;
    if (!make_yard(yard)) {
        return 1;
    }
    report("adopt", NavMesh::adopt(yard));
    report("bake", NavMesh::bake({.vertices = {{0, 0, 0}, {0, 0, 10}, {20, 0, 10}, {20, 0, 0}},
                                  .indices = {0, 1, 2, 0, 2, 3}}));
}
