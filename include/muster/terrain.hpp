// A level made of square cells.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>

#include "muster/draw.hpp"
#include "muster/error.hpp"
#include "muster/level.hpp"
#include "muster/parameters.hpp"

namespace muster {

struct Cell {
    int x = 0;
    int y = 0;
    friend constexpr bool operator==(Cell, Cell) = default;
};

/// The cells from (x0, y0) up to, but without, (x1, y1).
struct CellRect {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;
};

/// The eight steps from a cell. East is +x, and south is +y, down the rows.
enum class Compass : std::uint8_t {
    east,
    south_east,
    south,
    south_west,
    west,
    north_west,
    north,
    north_east,
};

/// Makes a cell cost more one way than the other: a slope, a river or a one-way door.
struct Current {
    static constexpr std::uint8_t one_way = 0;

    Compass toward = Compass::east;
    /// A step into the cell at more than a right angle to `toward` costs this many times as much,
    /// from 1 to 31, and 255 a metre at most. No route takes such a step if it is `one_way`.
    std::uint8_t against = 1;
    friend constexpr bool operator==(Current, Current) = default;
};

/// A kind of walker: how wide it is, where it may go, and what the ground costs it.
struct MovementClass {
    /// Metres. A field keeps this clear of walls. In a World each agent's own radius counts, and
    /// this is the size for which the World prepares its searches when it is made.
    float radius = 0;
    /// What it pays a metre on a cell of each terrain cost. 0 forbids that ground, which is then a
    /// wall to this class. `costs[0]` stays 0.
    std::array<std::uint8_t, 256> costs = [] {
        std::array<std::uint8_t, 256> same{};
        for (std::size_t cost = 0; cost < same.size(); ++cost) {
            same[cost] = static_cast<std::uint8_t>(cost);
        }
        return same;
    }();
};

/// The budgets of a World's searches, or of a FieldCache's.
struct FieldSettings {
    int cells_per_step = 200'000;     ///< The search work of one step.
    int memory_mb = 192;              ///< Fields and tiles that are not in use go, above this.
    int whole_field_cells = 300'000;  ///< A larger map gets its fields tile by tile.
    int sharers = 32;  ///< This many with one goal get a field; on a small map, fewer.
};
template <>
std::span<const Parameter<FieldSettings>> parameters<FieldSettings>();

/// Cell (c, r) covers [c, c + 1) × [r, r + 1) times the cell size. All outside the grid is wall.
/// A copy is cheap: it shares the cells until they are edited.
class Terrain final : public Level {
public:
    /// The cost of a wall. Ground costs 1 to 255 a metre.
    static constexpr std::uint8_t wall = 0;

    /// Open ground of cost 1.
    static Result<Terrain> create(int width, int height, float cell_size = 1);
    /// From one cost for each cell, row by row.
    static Result<Terrain> create(int width, int height, std::span<const std::uint8_t> costs,
                                  float cell_size = 1);

    Terrain(const Terrain& other);
    Terrain(Terrain&& other) noexcept;
    Terrain& operator=(const Terrain& other);
    Terrain& operator=(Terrain&& other) noexcept;
    ~Terrain() override;

    [[nodiscard]] int width() const;
    [[nodiscard]] int height() const;
    [[nodiscard]] float cell_size() const;
    [[nodiscard]] std::uint8_t cost(Cell cell) const;
    [[nodiscard]] Current current(Cell cell) const;
    /// The cell under a point. For a point off the grid it is a cell just outside.
    [[nodiscard]] Cell cell_at(Vec2 point) const;
    [[nodiscard]] Vec2 centre(Cell cell) const;

    /// Gives every cell of `area`, which has to lie inside the grid, one cost.
    Result<> set_cost(CellRect area, std::uint8_t cost);
    /// The same for a current. `Current{}` takes it away.
    Result<> set_current(CellRect area, Current current);

    /// There is always class 0, which the Level queries below use. There can be 256.
    [[nodiscard]] std::span<const MovementClass> movement_classes() const;
    /// Returns the new class's index.
    Result<std::uint8_t> add_movement_class(const MovementClass& movement);
    /// Changes a class, as when its walkers are given a key. It counts as an edit.
    Result<> set_movement_class(std::uint8_t index, const MovementClass& movement);

    [[nodiscard]] const FieldSettings& field_settings() const;
    Result<> set_field_settings(const FieldSettings& settings);

    /// Appends the walls, costs and currents, if `options` asks for draw_layer::level.
    void draw(DrawList& list, const DrawOptions& options = {}) const;

    [[nodiscard]] Box2 bounds() const override;
    [[nodiscard]] std::optional<WallHit> sweep(Place from, Vec2 direction, float distance,
                                               float radius) const override;
    [[nodiscard]] bool sees(Place from, Place to) const override;
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float radius,
                                                        float range) const override;
    bool find_path(Place from, Place to, float radius, float max_length,
                   std::vector<Place>& corners) const override;

private:
    [[nodiscard]] std::optional<Place> nearest_reachable(Place from, Place to,
                                                         float radius) const override;

    friend struct TerrainAccess;
    struct State;
    explicit Terrain(State state);
    std::unique_ptr<State> state_;
};

}  // namespace muster
