// Generated buildings, for the tests and the benchmark of evaders and squads indoors.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "core/random.hpp"
#include "muster/navmesh.hpp"
#include "muster/terrain.hpp"
#include "muster/world.hpp"

namespace muster::indoors {

enum class Layout : std::uint8_t {
    rooms,      ///< Twelve, each with two doors or more, on a grid.
    corridors,  ///< The same, with a cross of corridors between them.
    storeys,    ///< Two floors of nine rooms, and a ramp on either side, on a navmesh.
};

/// A doorway or a stretch of corridor.
struct Passage {
    Place middle;
    Vec2 along;
};

struct Room {
    Box2 box;
    float height = 0;
};

class Building {
public:
    /// `scale` multiplies every length.
    Building(Layout layout, std::uint64_t seed, float scale = 1);

    [[nodiscard]] const Level& level() const;
    [[nodiscard]] World make_world() const;
    [[nodiscard]] float scale() const { return scale_; }
    [[nodiscard]] const std::vector<Room>& rooms() const { return rooms_; }
    [[nodiscard]] const std::vector<Passage>& passages() const { return passages_; }

    /// At least a metre from the room's walls.
    [[nodiscard]] Place place_in(const Room& room, Random& random) const;
    [[nodiscard]] const Room& any_room(Random& random) const;
    /// Judged from the plan, apart from the library: whether no wall is between two on one floor.
    [[nodiscard]] bool is_in_view(Place from, Place to) const;
    /// The same: whether a walk of at most `range` leads from `from` to where a whole body is out
    /// of the sight of `eye`.
    [[nodiscard]] bool has_cover(Place from, Place eye, float range) const;
    /// Whether a way leads from `from` to that side of a passage, 1 or -1, if all within 2 m of its
    /// middle is walled up.
    [[nodiscard]] bool has_way_round(const Passage& passage, Place from, float side) const;

private:
    void add_floor(Layout layout, Random& random);
    void bake();
    [[nodiscard]] const Terrain& floor_of(Place place) const;

    float scale_;
    std::vector<Terrain> floors_;
    std::optional<NavMesh> mesh_;
    std::vector<Room> rooms_;
    std::vector<Passage> passages_;
};

}  // namespace muster::indoors
