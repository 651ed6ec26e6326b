// A level made of walkable polygons, for 3D games. Baking, adopting and reading OBJ files need
// muster::navmesh to be linked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "muster/error.hpp"
#include "muster/level.hpp"
#include "muster/parameters.hpp"

class dtNavMesh;

namespace muster {

namespace navmesh {
struct Access;
struct Surface;
}  // namespace navmesh

namespace limits {
inline constexpr std::size_t obj_bytes = std::size_t{256} << 20;
inline constexpr std::size_t mesh_triangles = 8'000'000;  ///< And as many vertices.
inline constexpr std::size_t face_corners = 1'024;        ///< Of one face in an OBJ file.
inline constexpr int mesh_side = 16'384;                  ///< Cells along x or z, in a bake.
inline constexpr int mesh_height = 8'000;                 ///< Cells along y.
/// The cells under each triangle's bounding box, summed over the triangles.
inline constexpr std::uint64_t mesh_cover = std::uint64_t{1} << 33;
inline constexpr std::size_t mesh_links = 65'536;
inline constexpr std::size_t mesh_area_boxes = 65'536;
}  // namespace limits

/// How triangles become a navmesh.
struct BakeSettings {
    float cell_size = 0.2f;    ///< Metres. Half the agent's radius is a good choice.
    float cell_height = 0.1f;  ///< Metres.
    /// Metres that the mesh keeps from walls and drops, rounded up to whole cells. Agents up to
    /// this radius use all of the mesh; wider ones keep the difference from its edge.
    float agent_radius = 0.4f;
    float agent_height = 2;    ///< Metres of headroom that ground needs.
    float max_climb = 0.9f;    ///< Metres: the highest step.
    float max_slope = pi / 4;  ///< Radians.
    float min_island = 4;      ///< Square metres. Smaller patches, like table tops, are dropped.
};

template <>
std::span<const Parameter<BakeSettings>> parameters<BakeSettings>();

/// Gives the ground inside a box an area, from 0 to 62.
struct AreaBox {
    Box3 box = {};
    std::uint8_t area = 0;
};

/// The level's solid geometry, with y up. Ground is wound counter-clockwise as seen from above.
struct MeshGeometry {
    std::vector<Vec3> vertices = {};
    std::vector<std::uint32_t> indices = {};  ///< Three for each triangle.
    std::vector<std::uint8_t> areas = {};     ///< From 0 to 62 for each triangle; empty for all 0.
    std::vector<AreaBox> area_boxes = {};     ///< These override `areas`, and later ones win.
};

/// Reads a Wavefront OBJ file. Materials are ignored, and faces may have many corners.
Result<MeshGeometry> load_obj(const std::filesystem::path& file);
/// The same, from the file's contents.
Result<MeshGeometry> parse_obj(std::string_view text);

/// A jump, a ladder or a teleporter. Each end has to be within 2 m of the mesh.
struct MeshLink {
    Vec3 from = {};
    Vec3 to = {};
    bool two_way = true;
    float extra_cost = 0;  ///< Metres of plain ground, on top of the link's length.
};

/// How agents may use a mesh.
struct MeshRules {
    /// What a metre costs in each area, from 1 to 1000; 0 closes it. Areas past the end cost 1.
    std::vector<float> area_costs = {};
    std::vector<MeshLink> links = {};
    /// Detour polygons and connections with one of these flags, or with no flag, are not adopted.
    std::uint16_t excluded_flags = 0;
};

/// A mesh never changes, and its copies share their data. A Place's `ground` is the mesh's (x, z),
/// and its `height` is y.
class NavMesh final : public Level {
public:
    static Result<NavMesh> bake(const MeshGeometry& geometry, const BakeSettings& settings = {},
                                const MeshRules& rules = {});
    /// Copies a game's own mesh as it is now, with its tiles, areas and off-mesh connections.
    static Result<NavMesh> adopt(const dtNavMesh& mesh, const MeshRules& rules = {});

    // There is no move, so no NavMesh is ever empty.
    NavMesh(const NavMesh& other) = default;
    NavMesh& operator=(const NavMesh& other) = default;
    ~NavMesh() override;

    [[nodiscard]] std::size_t polygon_count() const;
    /// Metres by which the mesh already keeps from walls.
    [[nodiscard]] float agent_radius() const;
    /// `place` at the height of its floor, or nothing if it is off the mesh.
    [[nodiscard]] std::optional<Place> floor_at(Place place) const;

    [[nodiscard]] Box2 bounds() const override;
    [[nodiscard]] std::optional<WallHit> sweep(Place from, Vec2 direction, float distance,
                                               float radius) const override;
    /// Every edge of the mesh blocks sight, be it a wall or a drop.
    [[nodiscard]] bool sees(Place from, Place to) const override;
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float radius,
                                                        float range) const override;
    /// A link on the way gives two corners: its start and its end.
    bool find_path(Place from, Place to, float radius, float max_length,
                   std::vector<Place>& corners) const override;

private:
    [[nodiscard]] std::optional<Place> nearest_reachable(Place from, Place to,
                                                         float radius) const override;

    friend struct navmesh::Access;
    explicit NavMesh(std::shared_ptr<const navmesh::Surface> surface);
    std::shared_ptr<const navmesh::Surface> surface_;
};

}  // namespace muster
