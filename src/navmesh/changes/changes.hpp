// All that a game has changed about a mesh. The surface follows from this alone, whatever the order
// of the changes was.
#pragma once

#include <array>
#include <map>
#include <memory>

#include "core/bytes.hpp"
#include "muster/world_mesh.hpp"
#include "navmesh/polygons/surface.hpp"

namespace muster::navmesh {

/// For each area; `unset` where the next in line decides: the class, the world, and then the mesh.
using AreaCosts = std::array<float, area_count>;
inline constexpr float unset = -1;

inline AreaCosts no_costs() {
    AreaCosts costs;
    costs.fill(unset);
    return costs;
}

struct Obstacle {
    Vec2 position;
    float bottom = 0;
    Vec2 facing;
    std::vector<Vec2> hull;  ///< With the inside on the perp() side. There may be just one.
    float radius = 0;
    float height = 0;
    std::uint8_t area = no_area;

    [[nodiscard]] MeshObstacle as_given() const {
        return {{position, bottom}, facing, hull, radius, height, area};
    }
    friend bool operator==(const Obstacle&, const Obstacle&) = default;
};

enum class LinkState : std::uint8_t { off, removed };

using Tiles = std::map<std::uint32_t, std::shared_ptr<const Surface>>;

inline LinkId link_id(std::uint32_t tile, std::uint32_t index) {
    return LinkId{std::uint64_t{tile} << 32 | index};
}
inline std::uint32_t tile_of(LinkId id) {
    return static_cast<std::uint32_t>(static_cast<std::uint64_t>(id) >> 32);
}
/// Stands for a tile in the ids of links that the game has added.
inline constexpr std::uint32_t added_links = limits::last_tile + 1;

struct Changes {
    Tiles tiles;
    std::map<ObstacleId, Obstacle> obstacles;
    AreaCosts costs = no_costs();
    std::vector<AreaCosts> classes{no_costs()};
    std::map<LinkId, MeshLink> links;  ///< Those that were added.
    std::map<LinkId, LinkState> link_states;
    float widest_radius = 0;  ///< That any agent has had.
    std::uint64_t obstacles_made = 0;
    std::uint32_t links_made = 0;

    friend bool operator==(const Changes&, const Changes&) = default;

    /// Null if there is no such link.
    [[nodiscard]] const MeshLink* find_link(LinkId id) const;
};

Result<Obstacle> make_obstacle(const MeshObstacle& obstacle);

/// The tiles that a world has been given and that are still in memory, by fingerprint.
using KnownTiles = std::map<std::uint64_t, std::weak_ptr<const Surface>>;

void save_changes(const Changes& changes, ByteWriter& out);
Changes load_changes(ByteReader& in, const KnownTiles& known);

}  // namespace muster::navmesh
