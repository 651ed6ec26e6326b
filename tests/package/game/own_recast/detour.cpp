// As much of Detour as a mesh of one tile needs, for either width of reference. Tiles come from the
// system's builder, whose references have 32 bits, and are given room for wider links.
#include <dlfcn.h>
#include <recastnavigation/DetourNavMesh.h>
#include <recastnavigation/DetourNavMeshBuilder.h>

#include <cstring>

namespace {

/// Takes the next `count` values of a tile's data.
template <class T>
T* take(unsigned char*& data, int count) {
    T* const values = reinterpret_cast<T*>(data);
    data += sizeof(T) * count;
    return values;
}

}  // namespace

bool dtCreateNavMeshData(dtNavMeshCreateParams* params, unsigned char** data, int* size) {
    const auto system_builder = reinterpret_cast<decltype(&dtCreateNavMeshData)>(
        dlsym(RTLD_NEXT, "_Z19dtCreateNavMeshDataP21dtNavMeshCreateParamsPPhPi"));
    unsigned char* narrow = nullptr;
    int narrow_size = 0;
    if (system_builder == nullptr || !system_builder(params, &narrow, &narrow_size)) {
        return false;
    }
    unsigned char* links = narrow;
    const dtMeshHeader& header = *take<dtMeshHeader>(links, 1);
    take<float>(links, 3 * header.vertCount);
    take<dtPoly>(links, header.polyCount);
    constexpr int narrow_link = 12;
    const int room = (static_cast<int>(sizeof(dtLink)) - narrow_link) * header.maxLinkCount;
    const auto before = links - narrow;
    *size = narrow_size + room;
    *data = static_cast<unsigned char*>(dtAlloc(*size, DT_ALLOC_PERM));
    std::memcpy(*data, narrow, before);
    std::memcpy(*data + before + room, links, narrow_size - before);
    dtFree(narrow);
    return true;
}

dtNavMesh* dtAllocNavMesh() {
    return new dtNavMesh;
}

void dtFreeNavMesh(dtNavMesh* mesh) {
    delete mesh;
}

dtNavMesh::dtNavMesh() : m_params(), m_maxTiles(1) {
    m_tiles = static_cast<dtMeshTile*>(dtAlloc(sizeof(dtMeshTile), DT_ALLOC_PERM));
    std::memset(static_cast<void*>(m_tiles), 0, sizeof(dtMeshTile));
}

dtNavMesh::~dtNavMesh() {
    dtFree(m_tiles->data);
    dtFree(m_tiles);
}

dtStatus dtNavMesh::init(const dtNavMeshParams* params) {
    m_params = *params;
#ifndef DT_POLYREF64
    m_saltBits = 10;
    m_tileBits = 0;
    m_polyBits = 22;
#endif
    return params->maxTiles == 1 ? DT_SUCCESS : DT_FAILURE;
}

dtStatus dtNavMesh::addTile(unsigned char* data, int size, int, dtTileRef, dtTileRef*) {
    dtMeshTile& tile = *m_tiles;
    tile.data = data;
    tile.dataSize = size;
    tile.header = take<dtMeshHeader>(data, 1);
    tile.verts = take<float>(data, 3 * tile.header->vertCount);
    tile.polys = take<dtPoly>(data, tile.header->polyCount);
    tile.links = take<dtLink>(data, tile.header->maxLinkCount);
    tile.detailMeshes = take<dtPolyDetail>(data, tile.header->detailMeshCount);
    tile.detailVerts = take<float>(data, 3 * tile.header->detailVertCount);
    tile.detailTris = data;
    unsigned used = 0;
    for (dtPoly* poly = tile.polys; poly != tile.polys + tile.header->polyCount; ++poly) {
        poly->firstLink = DT_NULL_LINK;
        for (unsigned char edge = 0; edge < poly->vertCount; ++edge) {
            if (const unsigned next = poly->neis[edge]; next != 0 && (next & DT_EXT_LINK) == 0) {
                const dtLink link{encodePolyId(1, 0, next - 1), poly->firstLink, edge, 0xff, 0, 0};
                std::memcpy(&tile.links[used], &link, sizeof link);
                poly->firstLink = used++;
            }
        }
    }
    return DT_SUCCESS;
}

const dtNavMeshParams* dtNavMesh::getParams() const {
    return &m_params;
}

int dtNavMesh::getMaxTiles() const {
    return m_maxTiles;
}

const dtMeshTile* dtNavMesh::getTile(int index) const {
    return &m_tiles[index];
}

dtPolyRef dtNavMesh::getPolyRefBase(const dtMeshTile*) const {
    return encodePolyId(1, 0, 0);
}
