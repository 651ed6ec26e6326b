#include "detour_peer.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <stdexcept>
#include <string>

#include "detour_preset.hpp"

namespace muster::bench {
namespace {

constexpr float voxel_height = 0.25f;
constexpr int voxels_of_headroom = 8;

void require(bool ok, const char* what) {
    if (!ok) {
        throw std::runtime_error(std::string("the Detour peer could not ") + what);
    }
}

/// One voxel for each cell, and no erosion, so that every door of the grid stays open.
void bake(const Terrain& terrain, dtNavMesh& out) {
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

}  // namespace

DetourPeer::DetourPeer(const Workload& workload) {
    bake(workload.terrain, mesh_);
    require(crowd_.init(static_cast<int>(workload.errands.size()), radius, &mesh_), "make a crowd");
    const dtCrowdAgentParams agent = use_cheapest_preset(crowd_, radius, speed);
    for (const Errand& errand : workload.errands) {
        const float start[] = {errand.start.x, voxel_height, errand.start.y};
        const float goal[] = {errand.goal.x, voxel_height, errand.goal.y};
        const int index = crowd_.addAgent(start, &agent);
        dtPolyRef polygon = 0;
        float nearest[3] = {};
        crowd_.getNavMeshQuery()->findNearestPoly(goal, crowd_.getQueryHalfExtents(),
                                                  crowd_.getFilter(0), &polygon, nearest);
        require(index >= 0 && crowd_.requestMoveTarget(index, polygon, nearest), "order an agent");
    }
}

float DetourPeer::mean_speed() {
    float sum = 0;
    for (int i = 0; i < crowd_.getAgentCount(); ++i) {
        const float* velocity = crowd_.getAgent(i)->vel;
        sum += length(Vec2{velocity[0], velocity[2]});
    }
    return sum / crowd_.getAgentCount();
}

}  // namespace muster::bench
