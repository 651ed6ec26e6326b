#include "bake/detour_match.hpp"

#include <DetourNavMeshBuilder.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <utility>

#include "core/check.hpp"

namespace muster::navmesh {
namespace {

constexpr bool wide_references = sizeof(dtPolyRef) == 8;

tl::unexpected<Error> mismatch() {
    return fail(ErrorCode::unsupported,
                std::string("the game's Detour does not match Muster, which was compiled ") +
                    (wide_references ? "with" : "without") +
                    " DT_POLYREF64: build Muster against the game's Detour");
}

tl::unexpected<Error> out_of_memory() {
    return fail(ErrorCode::limit_exceeded, "Detour is out of memory");
}

/// The first reference of a mesh with one polygon is 1, or 1 << 48 under DT_POLYREF64.
Result<> check_references() {
    const std::unique_ptr<dtNavMesh, decltype(&dtFreeNavMesh)> mesh(dtAllocNavMesh(),
                                                                    dtFreeNavMesh);
    const dtNavMeshParams one_polygon{{0, 0, 0}, 1, 1, 1, 1};
    if (mesh == nullptr || dtStatusFailed(mesh->init(&one_polygon))) {
        return out_of_memory();
    }
    const dtMeshTile* const tile = std::as_const(*mesh).getTile(0);
    const bool wide = static_cast<std::uint32_t>(mesh->getPolyRefBase(tile)) == 0;
    return wide == wide_references ? Result<>{} : mismatch();
}

/// The builder is an object file apart, so the linker may take it from another Detour.
Result<> check_builder() {
    constexpr unsigned short wall = 0xffff;
    constexpr std::array<unsigned short, 9> vertices{0, 0, 0, 0, 0, 1, 1, 0, 0};
    constexpr std::array<unsigned short, 6> triangle{0, 1, 2, wall, wall, wall};
    constexpr unsigned short flags = 1;
    constexpr unsigned char area = 0;
    dtNavMeshCreateParams params{};
    params.verts = vertices.data();
    params.vertCount = params.nvp = 3;
    params.polys = triangle.data();
    params.polyFlags = &flags;
    params.polyAreas = &area;
    params.polyCount = 1;
    params.cs = params.ch = 1;
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size)) {
        return out_of_memory();
    }
    dtMeshHeader header;
    std::memcpy(&header, data, sizeof header);
    dtFree(data);
    const std::size_t expected = sizeof header + sizeof(float) * vertices.size() + sizeof(dtPoly) +
                                 sizeof(dtLink) * header.maxLinkCount + sizeof(dtPolyDetail) +
                                 4 * header.detailTriCount;
    return std::cmp_equal(size, expected) ? Result<>{} : mismatch();
}

}  // namespace

Result<> check_linked_detour() {
    return check_references().and_then(check_builder);
}

Result<> check_mesh_layout(const dtNavMesh& mesh) {
    for (int index = 0; index < mesh.getMaxTiles(); ++index) {
        // A tile's detail meshes follow its links, and each link holds a reference.
        const dtMeshTile& tile = *mesh.getTile(index);
        if (tile.header != nullptr && reinterpret_cast<std::uintptr_t>(tile.detailMeshes) !=
                                          reinterpret_cast<std::uintptr_t>(tile.links) +
                                              sizeof(dtLink) * tile.header->maxLinkCount) {
            return mismatch();
        }
    }
    return {};
}

}  // namespace muster::navmesh
