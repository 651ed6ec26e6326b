// One search from a goal, which any number of walkers can follow. It needs no World.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "muster/draw.hpp"
#include "muster/error.hpp"
#include "muster/terrain.hpp"

namespace muster {

namespace grid {
struct Field;
}

struct FieldDef {
    std::vector<Cell> goals = {};  ///< Any one of them will do. Those in walls lead nowhere.
    std::uint8_t movement_class = 0;
};

/// The way on from a point.
struct FieldSample {
    Vec2 direction;       ///< Unit length, at any angle; zero on the goal itself.
    Vec2 aim;             ///< The walker can go this far in a straight line.
    float remaining = 0;  ///< The cost to the goal, in metres of plain ground.
    bool aim_is_goal = false;
};

/// A field keeps the terrain as it was when it was built or last repaired. Any number of threads
/// may read it. A copy is cheap, and stays as it is when the original is repaired.
///
/// A class that is an even number of cells wide stands on cell corners: for it, a Cell here means
/// that cell's corner of least x and y.
class FlowField {
public:
    /// Searches the whole terrain. FieldCache spreads the work over steps, and tiles large maps.
    static Result<FlowField> build(const Terrain& terrain, const FieldDef& def);

    /// Catches up with the edits to `terrain`, and searches only where they matter. The result is
    /// what `build` would give.
    Result<> repair(const Terrain& terrain);
    /// 1 when it is first built, and more after each repair or move of its goal.
    [[nodiscard]] std::uint32_t generation() const { return generation_; }

    /// The cost layer: one step, in metres of plain ground. It is the step's length times the cost
    /// of the cell that it enters. None if the class cannot take it.
    [[nodiscard]] std::optional<double> step_cost(Cell from, Compass step) const;
    /// The integration layer: the least cost to a goal. None if there is no way.
    [[nodiscard]] std::optional<double> integration(Cell cell) const;
    /// The direction layer: the step with the least cost plus integration. None on a goal too.
    [[nodiscard]] std::optional<Compass> direction(Cell cell) const;
    /// The cell that `direction` leads to.
    [[nodiscard]] std::optional<Cell> next(Cell cell) const;
    /// How many cells have an integration. It counts them, and so works out every tile.
    [[nodiscard]] std::size_t reachable_count() const;

    /// Looks ahead along the field, and rounds corners on a tangent. None if there is no way.
    [[nodiscard]] std::optional<FieldSample> sample(Vec2 position) const;

    /// Appends the layers that `options` names among draw_layer::field_*.
    void draw(DrawList& list, const DrawOptions& options) const;

private:
    friend class FieldCache;
    FlowField(std::shared_ptr<const grid::Field> field, std::uint32_t generation);
    std::shared_ptr<const grid::Field> field_;
    std::uint32_t generation_;
};

/// Whether walling up `area` would leave someone who can reach `goal` now without a way to it, or
/// bury them. With no `walkers`, someone is taken to stand on every cell outside `area`.
Result<bool> would_cut_off(const Terrain& terrain, CellRect area, const FieldDef& goal,
                           std::span<const Vec2> walkers = {});

}  // namespace muster
