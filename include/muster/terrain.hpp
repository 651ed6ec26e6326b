// A level made of square cells.
#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "muster/error.hpp"
#include "muster/level.hpp"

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

/// Cell (c, r) covers [c, c + 1) × [r, r + 1) times the cell size. All outside the grid is wall.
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

    /// Gives every cell of `area`, which has to lie inside the grid, one cost.
    Result<> set_cost(CellRect area, std::uint8_t cost);

    [[nodiscard]] Box2 bounds() const override;
    [[nodiscard]] std::optional<WallHit> sweep(Place from, Vec2 direction, float distance,
                                               float radius) const override;
    [[nodiscard]] bool sees(Place from, Place to) const override;
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float radius,
                                                        float range) const override;
    bool find_path(Place from, Place to, float radius, float max_length,
                   std::vector<Place>& corners) const override;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace muster
