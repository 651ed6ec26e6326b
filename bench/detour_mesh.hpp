// A grid as a navmesh of Detour's own.
#pragma once

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "muster/terrain.hpp"

namespace muster::bench {

inline constexpr float voxel_height = 0.25f;
inline constexpr int voxels_of_headroom = 8;

inline void require(bool ok, const char* what) {
    if (!ok) {
        throw std::runtime_error(std::string("the Detour peer could not ") + what);
    }
}

/// One voxel for each cell, and no erosion, so that every door of the grid stays open. It counts
/// as the ground for the centres of bodies of that radius.
inline void bake(const Terrain& terrain, float body_radius, dtNavMesh& out) {
    rcContext context(false);
    const float low[] = {0, 0, 0};
    const float high[] = {terrain.bounds().max.x, 4, terrain.bounds().max.y};
    rcHeightfield field;
    require(rcCreateHeightfield(&context, field, terrain.width(), terrain.height(), low, high,
                                terrain.cell_size(), voxel_height),
            "make a heightfield");
    for (int y = 0; y < terrain.height(); ++y) {
        for (int x = 0; x < terrain.width(); ++x) {
            require(terrain.cost({x, y}) == Terrain::wall ||
                        rcAddSpan(&context, field, x, y, 0, 1, RC_WALKABLE_AREA, 1),
                    "add a span");
        }
    }
    rcCompactHeightfield compact;
    rcContourSet contours;
    rcPolyMesh polygons;
    require(rcBuildCompactHeightfield(&context, voxels_of_headroom, 1, field, compact) &&
                rcBuildDistanceField(&context, compact) &&
                rcBuildRegions(&context, compact, 0, 0, 400) &&
                rcBuildContours(&context, compact, 0.8f, 0, contours) &&
                rcBuildPolyMesh(&context, contours, DT_VERTS_PER_POLYGON, polygons),
            "build polygons");
    std::fill_n(polygons.flags, polygons.npolys, 1);

    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyFlags = polygons.flags;
    params.polyAreas = polygons.areas;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    std::copy_n(polygons.bmin, 3, params.bmin);
    std::copy_n(polygons.bmax, 3, params.bmax);
    params.walkableHeight = voxels_of_headroom * voxel_height;
    params.walkableRadius = body_radius;
    params.walkableClimb = voxel_height;
    params.cs = polygons.cs;
    params.ch = polygons.ch;
    params.buildBvTree = true;
    unsigned char* data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(out.init(data, size, DT_TILE_FREE_DATA)),
            "make a navmesh");
}

}  // namespace muster::bench
