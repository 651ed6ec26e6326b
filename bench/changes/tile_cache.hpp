// Detour's tile cache for a level, with the default bake settings and no compression.
#pragma once

#include <DetourNavMesh.h>
#include <DetourTileCache.h>
#include <DetourTileCacheBuilder.h>

#include "muster/navmesh.hpp"

namespace muster::bench {

class TileCache {
public:
    TileCache(const MeshGeometry& geometry, int tile_cells);

    /// Both return once the mesh has changed.
    dtObstacleRef add(Vec3 centre, Vec3 half_size, float angle);
    void remove(dtObstacleRef obstacle);

private:
    struct Copier : dtTileCacheCompressor {
        int maxCompressedSize(int size) override { return size; }
        dtStatus compress(const unsigned char* from, int size, unsigned char* to, int room,
                          int* written) override;
        dtStatus decompress(const unsigned char* from, int size, unsigned char* to, int room,
                            int* written) override;
    };
    /// As in Recast's sample, where freeing costs nothing.
    struct Arena : dtTileCacheAlloc {
        void reset() override { used = 0; }
        void* alloc(size_t size) override;
        void free(void* /*block*/) override {}

        std::vector<std::max_align_t> memory = std::vector<std::max_align_t>(1 << 16);
        std::size_t used = 0;
    };

    void add_tile(const MeshGeometry& geometry, int column, int row, float top);
    void update();

    Copier copier_;
    Arena arena_;
    dtTileCacheParams params_{};
    dtTileCache cache_;
    dtNavMesh mesh_;
};

}  // namespace muster::bench
