#include <DetourNavMeshBuilder.h>
#include <gtest/gtest.h>

#include "detour_judge.hpp"
#include "errands.hpp"

namespace muster::testing {
namespace {

/// A rectangle in whole metres from its tile's corner.
struct Patch {
    unsigned short x0, z0, x1, z1;
    unsigned short flags = 1;
};

/// A game's mesh: a row of tiles of 20 m, made by hand.
class Tiles {
public:
    Tiles() {
        const dtNavMeshParams params{{0, 0, 0}, side, side, 4, 64};
        EXPECT_TRUE(dtStatusSucceed(mesh.init(&params)));
    }

    /// `jump` is empty, or the two ends of a one-way connection.
    void add(int column, const std::vector<Patch>& patches, const std::vector<float>& jump = {}) {
        constexpr unsigned short wall = 0xffff;
        std::vector<unsigned short> vertices;
        std::vector<unsigned short> polygons;
        std::vector<unsigned short> flags;
        for (const Patch& p : patches) {
            for (std::size_t corner = 0; corner < 4; ++corner) {
                polygons.push_back(vertices.size() / 3 + corner);
            }
            vertices.insert(vertices.end(),
                            {p.x0, 0, p.z0, p.x0, 0, p.z1, p.x1, 0, p.z1, p.x1, 0, p.z0});
            const unsigned short west = p.x0 == 0 ? DT_EXT_LINK : wall;
            const unsigned short east = p.x1 == side ? DT_EXT_LINK | 2 : wall;
            polygons.insert(polygons.end(), {west, wall, east, wall});
            flags.push_back(p.flags);
        }
        const std::vector<unsigned char> zeros(patches.size());
        const float reach = 1;
        dtNavMeshCreateParams params{};
        params.verts = vertices.data();
        params.vertCount = static_cast<int>(vertices.size() / 3);
        params.polys = polygons.data();
        params.polyFlags = params.offMeshConFlags = flags.data();
        params.polyAreas = params.offMeshConAreas = params.offMeshConDir = zeros.data();
        params.polyCount = static_cast<int>(patches.size());
        params.nvp = 4;
        params.offMeshConVerts = jump.data();
        params.offMeshConRad = &reach;
        params.offMeshConCount = jump.empty() ? 0 : 1;
        params.tileX = column;
        params.bmin[0] = side * column;
        params.bmax[0] = side * (column + 1);
        params.bmax[1] = params.bmax[2] = side;
        params.walkableHeight = 2;
        params.walkableRadius = params.walkableClimb = 0.5f;
        params.cs = params.ch = 1;
        unsigned char* data = nullptr;
        int size = 0;
        ASSERT_TRUE(dtCreateNavMeshData(&params, &data, &size));
        ASSERT_TRUE(dtStatusSucceed(mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    static constexpr float side = 20;
    dtNavMesh mesh;
};

/// A hall, and six lanes that leave its east side: more than Detour links to one edge.
void add_hall_and_lanes(Tiles& tiles, bool hall_first = true) {
    const std::vector<Patch> hall{{0, 0, 20, 20}};
    const std::vector<Patch> lanes{{0, 1, 15, 3},   {0, 4, 15, 6},   {0, 7, 15, 9, 2},
                                   {0, 10, 15, 12}, {0, 13, 15, 15}, {0, 16, 15, 18}};
    for (const bool is_hall : {hall_first, !hall_first}) {
        tiles.add(is_hall ? 0 : 1, is_hall ? hall : lanes);
    }
}

TEST(Adopt, AgentsCrossATileBorderOnlyWhereItIsOpen) {
    Tiles tiles;
    add_hall_and_lanes(tiles);
    const NavMesh mesh = NavMesh::adopt(tiles.mesh).value();
    EXPECT_EQ(mesh.polygon_count(), 7U);
    EXPECT_EQ(mesh.agent_radius(), 0.5f);
    EXPECT_NEAR(mesh.sweep({10, 3.5f}, {1, 0}, 50, 0).value_or(WallHit{}).distance, 10, 1e-3f);
    std::vector<Errand> errands(6);
    for (int lane = 0; lane < 6; ++lane) {
        errands[lane] = {{30, 17.0f - 3 * lane}, {32, 2.0f + 3 * lane}};
    }
    World world = send_out(mesh, errands);
    const DetourJudge judge(tiles.mesh);
    const Outcome outcome = watch(world, 60, [&](Place place) { return judge.on_mesh(place); });
    EXPECT_EQ(outcome.arrived, 6U);
    EXPECT_EQ(outcome.off_mesh, 0);
}

TEST(Adopt, ExcludedPolygonsBecomeWalls) {
    Tiles tiles;
    add_hall_and_lanes(tiles);
    const NavMesh mesh = NavMesh::adopt(tiles.mesh, {.excluded_flags = 2}).value();
    EXPECT_TRUE(mesh.sees({10, 5}, {30, 5}));
    EXPECT_FALSE(mesh.floor_at({30, 8}));
    EXPECT_NEAR(mesh.sweep({10, 8}, {1, 0}, 50, 0).value_or(WallHit{}).distance, 10, 1e-3f);
}

TEST(Adopt, TheOrderInWhichTilesWereAddedDoesNotMatter) {
    Tiles one;
    Tiles other;
    add_hall_and_lanes(one, true);
    add_hall_and_lanes(other, false);
    std::vector<std::byte> bytes;
    World(NavMesh::adopt(one.mesh).value()).snapshot(bytes);
    EXPECT_TRUE(World(NavMesh::adopt(other.mesh).value()).restore(bytes));
}

TEST(Adopt, OffMeshConnectionsKeepTheirDirection) {
    Tiles tiles;
    tiles.add(0, {{0, 0, 17, 20}}, {16, 0, 10, 24, 0, 10});
    tiles.add(1, {{3, 0, 20, 20}});
    const NavMesh mesh = NavMesh::adopt(tiles.mesh).value();
    std::vector<Place> corners;
    ASSERT_TRUE(mesh.find_path({5, 5}, {35, 5}, 0.4f, 100, corners));
    ASSERT_EQ(corners.size(), 3U);
    EXPECT_EQ(corners[0].ground, (Vec2{16, 10}));
    EXPECT_EQ(corners[1].ground, (Vec2{24, 10}));
    EXPECT_FALSE(mesh.find_path({35, 5}, {5, 5}, 0.4f, 100, corners));
}

TEST(Adopt, AMeshWithNoTilesIsRefused) {
    EXPECT_EQ(NavMesh::adopt(Tiles().mesh).error().code, ErrorCode::bad_data);
    EXPECT_EQ(NavMesh::adopt(dtNavMesh()).error().code, ErrorCode::bad_data);
}

}  // namespace
}  // namespace muster::testing
