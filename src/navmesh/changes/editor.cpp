#include "navmesh/changes/editor.hpp"

#include "core/check.hpp"
#include "core/check_limits.hpp"
#include "navmesh/polygons/links.hpp"

namespace muster::navmesh {

Editor::Editor(Changes changes, KnownTiles known)
    : wanted_(std::move(changes)), known_(std::move(known)) {
    for (const auto& [number, tile] : wanted_.tiles) {
        known_[tile->fingerprint] = tile;
    }
}

Result<ObstacleId> Editor::add_obstacle(const MeshObstacle& obstacle) {
    auto made = make_obstacle(obstacle);
    MUSTER_TRY(made);
    MUSTER_TRY(check_at_most("obstacles", wanted_.obstacles.size() + 1, limits::mesh_obstacles));
    const ObstacleId id{++edit().obstacles_made};
    wanted_.obstacles[id] = std::move(*made);
    return id;
}

Result<> Editor::check_obstacle_id(ObstacleId id) const {
    return wanted_.obstacles.contains(id)
               ? Result<>{}
               : fail(ErrorCode::invalid_argument,
                      "there is no obstacle " + std::to_string(static_cast<std::uint64_t>(id)));
}

Result<> Editor::move_obstacle(ObstacleId id, Place position, Vec2 facing) {
    MUSTER_TRY(check_obstacle_id(id));
    MUSTER_TRY(check_point("an obstacle's position", position));
    MUSTER_TRY(check_point("an obstacle's facing", facing));
    Obstacle& obstacle = edit().obstacles[id];
    obstacle.position = position.ground;
    obstacle.bottom = position.height;
    obstacle.facing = unit(facing, obstacle.facing);
    return {};
}

Result<> Editor::remove_obstacle(ObstacleId id) {
    MUSTER_TRY(check_obstacle_id(id));
    edit().obstacles.erase(id);
    return {};
}

std::vector<ObstacleId> Editor::obstacles() const {
    std::vector<ObstacleId> ids;
    ids.reserve(wanted_.obstacles.size());
    for (const auto& [id, obstacle] : wanted_.obstacles) {
        ids.push_back(id);
    }
    return ids;
}

Result<MeshObstacle> Editor::obstacle(ObstacleId id) const {
    MUSTER_TRY(check_obstacle_id(id));
    return wanted_.obstacles.find(id)->second.as_given();
}

Result<> Editor::check_cost(AreaCost cost) const {
    MUSTER_TRY(check_area_cost(cost.area, cost.cost));
    for (const auto& [number, tile] : wanted_.tiles) {
        if (cost.cost > 0 && cost.area < tile->area_costs.size() &&
            tile->area_costs[cost.area] == 0) {
            return fail(ErrorCode::invalid_argument,
                        "area " + std::to_string(cost.area) +
                            " was left out of the mesh for its cost of 0: make the mesh with it "
                            "open, and close it in the world");
        }
    }
    return {};
}

Result<AreaCosts> Editor::table_of(std::span<const AreaCost> costs) const {
    AreaCosts table = no_costs();
    for (const AreaCost cost : costs) {
        MUSTER_TRY(check_cost(cost));
        table[cost.area] = cost.cost;
    }
    return table;
}

Result<> Editor::set_area_cost(std::uint8_t area, float cost) {
    MUSTER_TRY(check_cost({area, cost}));
    edit().costs[area] = cost;
    return {};
}

Result<std::uint8_t> Editor::add_movement_class(std::span<const AreaCost> costs) {
    auto table = table_of(costs);
    MUSTER_TRY(table);
    MUSTER_TRY(check_at_most("movement classes on a navmesh", wanted_.classes.size() + 1,
                             limits::mesh_classes));
    edit().classes.push_back(*table);
    return static_cast<std::uint8_t>(wanted_.classes.size() - 1);
}

Result<> Editor::set_movement_class(std::uint8_t index, std::span<const AreaCost> costs) {
    auto table = table_of(costs);
    MUSTER_TRY(table);
    MUSTER_TRY(check_range("the movement class", index, 0,
                           static_cast<double>(wanted_.classes.size() - 1)));
    edit().classes[index] = *table;
    return {};
}

Result<LinkId> Editor::add_link(const MeshLink& link) {
    MUSTER_TRY(check_link(link, "the link"));
    MUSTER_TRY(check_at_most("added links", wanted_.links.size() + 1, limits::mesh_links));
    MUSTER_TRY(check_at_most("links ever added", wanted_.links_made, UINT32_MAX - 1));
    for (const auto& [end, name] : {std::pair{link.from, "the start"}, {link.to, "the end"}}) {
        Result<Spot> spot;
        for (const auto& [number, tile] : wanted_.tiles) {
            if ((spot = attach_end(*tile, end, std::string(name) + " of the link"))) {
                break;
            }
        }
        MUSTER_TRY(spot);
    }
    const LinkId id = link_id(added_links, edit().links_made++);
    wanted_.links[id] = link;
    return id;
}

Result<MeshLink> Editor::link(LinkId id) const {
    const MeshLink* const found = wanted_.find_link(id);
    if (found == nullptr) {
        return fail(ErrorCode::invalid_argument,
                    "there is no link " + std::to_string(static_cast<std::uint64_t>(id)));
    }
    return *found;
}

Result<> Editor::remove_link(LinkId id) {
    MUSTER_TRY(link(id));
    if (edit().links.erase(id) > 0) {
        wanted_.link_states.erase(id);
    } else {
        wanted_.link_states[id] = LinkState::removed;
    }
    return {};
}

Result<> Editor::enable_link(LinkId id, bool enabled) {
    MUSTER_TRY(link(id));
    if (enabled) {
        edit().link_states.erase(id);
    } else {
        edit().link_states[id] = LinkState::off;
    }
    return {};
}

void Editor::forget_links_of(std::uint32_t tile) {
    std::erase_if(edit().link_states,
                  [&](const auto& entry) { return tile_of(entry.first) == tile; });
}

Result<> Editor::load_tile(std::uint32_t tile, std::shared_ptr<const Surface> surface) {
    MUSTER_TRY(check_range("a tile's number", tile, 0, limits::last_tile));
    const Surface& other = *wanted_.tiles.begin()->second;
    if (surface->agent_radius != other.agent_radius || surface->headroom != other.headroom) {
        return fail(ErrorCode::invalid_argument,
                    "a tile needs the agent radius and height of the world's mesh, " +
                        number_text(other.agent_radius) + " and " + number_text(other.headroom));
    }
    forget_links_of(tile);
    std::erase_if(known_, [](const auto& entry) { return entry.second.expired(); });
    known_[surface->fingerprint] = surface;
    wanted_.tiles[tile] = std::move(surface);
    return {};
}

Result<> Editor::unload_tile(std::uint32_t tile) {
    if (!wanted_.tiles.contains(tile) || wanted_.tiles.size() == 1) {
        return fail(ErrorCode::invalid_argument,
                    "tile " + std::to_string(tile) +
                        (wanted_.tiles.contains(tile) ? " is the last one" : " is not loaded"));
    }
    forget_links_of(tile);
    wanted_.tiles.erase(tile);
    return {};
}

}  // namespace muster::navmesh
