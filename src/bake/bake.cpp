#include "bake/bake.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <bit>

#include "bake/detour_match.hpp"
#include "core/check.hpp"
#include "core/trig.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {
namespace {

std::array<float, 3> floats(Vec3 v) {
    return {v.x, v.y, v.z};
}

/// Whole cells, forgiving a quotient like 0.6 / 0.2 its rounding error.
int cells_up(float size, float cell) {
    return static_cast<int>(std::ceil(size / cell - 1e-3f));
}
int cells_down(float size, float cell) {
    return static_cast<int>(size / cell + 1e-3f);
}

/// Recast's area 0 is unwalkable, so inside this file every area is one higher than the user's.
class Baker {
public:
    Baker(const MeshGeometry& geometry, const BakeSettings& settings, Box3 bounds, int tile_cells)
        : geometry_(&geometry),
          settings_(settings),
          bounds_(bounds),
          tile_cells_(tile_cells),
          radius_(cells_up(settings.agent_radius, settings.cell_size)),
          headroom_(cells_up(settings.agent_height, settings.cell_height)),
          climb_(cells_down(settings.max_climb, settings.cell_height)),
          border_(radius_ + 3),
          tile_size_(tile_cells * settings.cell_size),
          columns_(std::max(cells_up(bounds.max.x - bounds.min.x, tile_size_), 1)),
          rows_(std::max(cells_up(bounds.max.z - bounds.min.z, tile_size_), 1)) {}

    Result<DetourMesh> run() {
        // Detour has 22 bits to number tiles and their polygons.
        const auto tiles = std::bit_ceil(static_cast<unsigned>(columns_ * rows_));
        const dtNavMeshParams params{{bounds_.min.x, bounds_.min.y, bounds_.min.z},
                                     tile_size_,
                                     tile_size_,
                                     static_cast<int>(tiles),
                                     static_cast<int>((1U << 22) / tiles)};
        DetourMesh mesh(dtAllocNavMesh(), dtFreeNavMesh);
        if (mesh == nullptr || dtStatusFailed(mesh->init(&params))) {
            return too_intricate();
        }
        const Lists<std::uint32_t> triangles = triangles_by_tile();
        for (int tile = 0; tile < columns_ * rows_; ++tile) {
            if (!triangles[tile].empty() &&
                !bake_tile(tile % columns_, tile / columns_, triangles[tile], *mesh)) {
                return too_intricate();
            }
        }
        if (!any_ground_) {
            return fail(ErrorCode::bad_data,
                        "the mesh has no walkable ground: it needs y up, faces that are "
                        "counter-clockwise from above and within max_slope, and room for "
                        "agent_radius, agent_height and min_island");
        }
        return mesh;
    }

private:
    static tl::unexpected<Error> too_intricate() {
        return fail(ErrorCode::limit_exceeded,
                    "the mesh is too intricate to bake: raise cell_size");
    }

    [[nodiscard]] Lists<std::uint32_t> triangles_by_tile() const {
        const PolygonGrid grid{{bounds_.min.x, bounds_.min.z}, tile_size_, columns_, rows_, {}};
        const float pad = border_ * settings_.cell_size;
        std::vector<Lists<std::uint32_t>::Entry> entries;
        for (std::uint32_t triangle = 0; triangle < geometry_->indices.size() / 3; ++triangle) {
            const Box3 box = triangle_box(*geometry_, 3 * triangle);
            grid.for_cells({{box.min.x - pad, box.min.z - pad}, {box.max.x + pad, box.max.z + pad}},
                           [&](std::uint32_t tile) {
                               entries.push_back({tile, triangle});
                           });
        }
        return {static_cast<std::size_t>(columns_ * rows_), entries};
    }

    bool rasterise(std::span<const std::uint32_t> triangles, rcHeightfield& solid) {
        const float least_up = direction_of(settings_.max_slope).x;
        return std::ranges::all_of(triangles, [&](std::uint32_t triangle) {
            const auto corner = [&](int i) {
                return geometry_->vertices[geometry_->indices[3 * triangle + i]];
            };
            const Vec3 normal = unit(cross(corner(1) - corner(0), corner(2) - corner(0)));
            const int area = geometry_->areas.empty() ? 0 : geometry_->areas[triangle];
            return rcRasterizeTriangle(&context_, floats(corner(0)).data(),
                                       floats(corner(1)).data(), floats(corner(2)).data(),
                                       normal.y > least_up ? area + 1 : RC_NULL_AREA, solid,
                                       climb_);
        });
    }

    /// The voxels of one tile on which an agent can stand.
    bool find_ground(int column, int row, std::span<const std::uint32_t> triangles,
                     rcCompactHeightfield& ground) {
        const float cell = settings_.cell_size;
        const Vec3 corner = bounds_.min + Vec3{column * tile_size_, 0, row * tile_size_};
        const Vec3 rest = bounds_.max - corner;
        const int width = std::min(tile_cells_, cells_down(rest.x, cell) + 1) + 2 * border_;
        const int depth = std::min(tile_cells_, cells_down(rest.z, cell) + 1) + 2 * border_;
        const Vec3 min = corner - Vec3{border_ * cell, 0, border_ * cell};
        const Vec3 max = min + Vec3{width * cell, rest.y + settings_.cell_height, depth * cell};
        rcHeightfield solid;
        if (!rcCreateHeightfield(&context_, solid, width, depth, floats(min).data(),
                                 floats(max).data(), cell, settings_.cell_height) ||
            !rasterise(triangles, solid)) {
            return false;
        }
        rcFilterLowHangingWalkableObstacles(&context_, climb_, solid);
        rcFilterLedgeSpans(&context_, headroom_, climb_, solid);
        rcFilterWalkableLowHeightSpans(&context_, headroom_, solid);
        if (!rcBuildCompactHeightfield(&context_, headroom_, climb_, solid, ground) ||
            !rcErodeWalkableArea(&context_, radius_, ground)) {
            return false;
        }
        for (const auto& [box, area] : geometry_->area_boxes) {
            // The ground's voxels lie up to two cells above the triangles.
            const Vec3 top = box.max + Vec3{0, 2 * settings_.cell_height, 0};
            rcMarkBoxArea(&context_, floats(box.min).data(), floats(top).data(), area + 1, ground);
        }
        return true;
    }

    bool bake_tile(int column, int row, std::span<const std::uint32_t> triangles, dtNavMesh& mesh) {
        // All in cells, and as in Recast's own samples.
        constexpr int merged_region = 400;
        constexpr float outline_error = 1.3f;
        constexpr int longest_wall = 60;
        constexpr float height_spacing = 6;
        const float cell = settings_.cell_size;
        rcCompactHeightfield ground;
        rcContourSet outlines;
        rcPolyMesh polygons;
        if (!find_ground(column, row, triangles, ground) ||
            !rcBuildDistanceField(&context_, ground) ||
            !rcBuildRegions(&context_, ground, border_,
                            cells_down(settings_.min_island, cell * cell), merged_region) ||
            !rcBuildContours(&context_, ground, outline_error, longest_wall, outlines)) {
            return false;
        }
        if (outlines.nconts == 0) {
            return true;
        }
        const std::unique_ptr<rcPolyMeshDetail, decltype(&rcFreePolyMeshDetail)> detail(
            rcAllocPolyMeshDetail(), rcFreePolyMeshDetail);
        return rcBuildPolyMesh(&context_, outlines, DT_VERTS_PER_POLYGON, polygons) &&
               rcBuildPolyMeshDetail(&context_, polygons, ground, height_spacing * cell,
                                     settings_.cell_height, *detail) &&
               (polygons.npolys == 0 || add_tile(column, row, polygons, *detail, mesh));
    }

    bool add_tile(int column, int row, rcPolyMesh& polygons, const rcPolyMeshDetail& detail,
                  dtNavMesh& mesh) {
        for (int i = 0; i < polygons.npolys; ++i) {
            polygons.flags[i] = 1;
            --polygons.areas[i];
        }
        dtNavMeshCreateParams params{};
        params.verts = polygons.verts;
        params.vertCount = polygons.nverts;
        params.polys = polygons.polys;
        params.polyFlags = polygons.flags;
        params.polyAreas = polygons.areas;
        params.polyCount = polygons.npolys;
        params.nvp = polygons.nvp;
        params.detailMeshes = detail.meshes;
        params.detailVerts = detail.verts;
        params.detailVertsCount = detail.nverts;
        params.detailTris = detail.tris;
        params.detailTriCount = detail.ntris;
        params.tileX = column;
        params.tileY = row;
        std::ranges::copy(polygons.bmin, params.bmin);
        std::ranges::copy(polygons.bmax, params.bmax);
        params.walkableHeight = settings_.agent_height;
        params.walkableRadius = std::max(settings_.agent_radius, radius_ * settings_.cell_size);
        params.walkableClimb = std::max(settings_.max_climb, settings_.cell_height);
        params.cs = polygons.cs;
        params.ch = polygons.ch;
        params.buildBvTree = true;
        unsigned char* data = nullptr;
        int size = 0;
        if (polygons.npolys > mesh.getParams()->maxPolys ||
            !dtCreateNavMeshData(&params, &data, &size)) {
            return false;
        }
        if (dtStatusFailed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr))) {
            dtFree(data);
            return false;
        }
        any_ground_ = true;
        return true;
    }

    const MeshGeometry* geometry_;
    BakeSettings settings_;
    Box3 bounds_;
    // These five are in cells.
    int tile_cells_;
    int radius_;
    int headroom_;
    int climb_;
    int border_;
    float tile_size_;
    int columns_;
    int rows_;
    /// Not a class derived from it, whose type info would need that of the game's Recast.
    rcContext context_{false};
    bool any_ground_ = false;
};

}  // namespace

Result<DetourMesh> bake_detour(const MeshGeometry& geometry, const BakeSettings& settings,
                               int tile_cells) {
    MUSTER_TRY(check_linked_detour());
    return check_geometry(geometry, settings).and_then([&](Box3 bounds) {
        return Baker(geometry, settings, bounds, tile_cells).run();
    });
}

}  // namespace muster::navmesh
