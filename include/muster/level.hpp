// What steering, evaders and squads ask of the ground, be it a grid, a navmesh or a game's own.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "muster/math.hpp"

namespace muster {

/// A spot on the ground. On a grid `{x, y}` says it all. On a navmesh with y up, `ground` is the
/// mesh's (x, z), and `height` chooses among floors: the nearest one is meant.
struct Place {
    Vec2 ground;
    float height = 0;  ///< Metres.
    /// A level's own note of where this is, to save a search. A wrong one does no harm.
    std::uint32_t hint = 0;

    constexpr Place() = default;
    constexpr Place(Vec2 point, float up = 0) : ground(point), height(up) {}
    constexpr Place(float x, float y, float up = 0) : ground{x, y}, height(up) {}
};

/// Where a moving disc first touches a wall.
struct WallHit {
    float distance = 0;  ///< Metres along the direction of travel.
    Vec2 normal;         ///< Unit length, out of the wall.
};

/// A game's own answer to whether a body at `from` sees one at `to`. Both are places on the ground.
/// It runs on many threads at once, and has to repeat its answers for a run to repeat.
using LineOfSight = std::function<bool(Place from, Place to)>;

/// Read-only questions about a level, in metres. Any number of threads may ask at once. Muster's
/// own levels meet a NaN with the cautious answer: a wall at once, no sight, no place or no way.
class Level {
public:
    virtual ~Level() = default;

    [[nodiscard]] virtual Box2 bounds() const = 0;

    /// Slides a disc from `from` along the unit vector `direction`. A radius of 0 casts a ray.
    /// A disc that touches a wall is free to move along it or away from it.
    [[nodiscard]] virtual std::optional<WallHit> sweep(Place from, Vec2 direction, float distance,
                                                       float radius) const = 0;

    /// Whether open ground runs straight from one place to another.
    [[nodiscard]] virtual bool sees(Place from, Place to) const = 0;
    /// Whether a body at one place sees a body at the other, which it may do over a gap.
    [[nodiscard]] virtual bool has_line_of_sight(Place from, Place to) const {
        return sees(from, to);
    }

    /// The place nearest to `place`, and within `range` of it, where a disc can stand.
    [[nodiscard]] virtual std::optional<Place> nearest_standing(Place place, float radius,
                                                                float range) const = 0;

    /// Replaces `corners` with a short way for a disc, without `from` and ending at `to`. Returns
    /// false if there is none, or none of at most `max_length`.
    virtual bool find_path(Place from, Place to, float radius, float max_length,
                           std::vector<Place>& corners) const = 0;

    /// Like find_path, but where no way leads to `to`, the corners lead to the nearest place that
    /// can be reached. Returns whether they end at `to`.
    bool find_partial_path(Place from, Place to, float radius, std::vector<Place>& corners) const;

    /// The length of the way that find_path gives.
    [[nodiscard]] std::optional<float> path_length(Place from, Place to, float radius,
                                                   float max_length) const;

    /// A place that a disc can walk to within `range` metres. The same seed gives the same place.
    [[nodiscard]] std::optional<Place> random_reachable(Place from, float radius, float range,
                                                        std::uint64_t seed) const;

protected:
    /// For find_partial_path. This one tries only the nearest place where the disc can stand.
    [[nodiscard]] virtual std::optional<Place> nearest_reachable(Place from, Place to,
                                                                 float radius) const;

    Level() = default;
    Level(const Level&) = default;
    Level(Level&&) = default;
    Level& operator=(const Level&) = default;
    Level& operator=(Level&&) = default;
};

}  // namespace muster
