// A uniform grid. Where the points span too many cells the grid wraps round, so that one stray
// point costs neither memory nor a coarser cell.
#pragma once

#include "spatial/partition.hpp"

namespace muster::spatial {

class Grid final : public Partition {
public:
    static constexpr float min_cell_size = 0.001f;

    /// For the next build.
    void set_cell_size(float size) { cell_size_ = size; }
    void build(std::span<const Vec3> input) override;
    [[nodiscard]] float first_reach() const override { return cell_size_; }

private:
    struct Axis {
        float origin = 0;
        float cells_per_metre = 1;
        float last = 0;          ///< The highest cell, before wrapping.
        std::uint32_t size = 1;  ///< Cells stored.
        std::uint32_t mask = 0;  ///< Wraps a cell.

        [[nodiscard]] std::uint32_t cell(float coordinate) const;
    };

    void lay_out(const Box3& bounds, std::size_t most_cells);
    [[nodiscard]] std::uint32_t row_start(std::uint32_t y, std::uint32_t z) const;
    void visit(const Search& search) const override;

    float cell_size_ = 1;
    std::array<Axis, 3> axes_;
    std::vector<std::uint32_t> cell_of_;
    std::vector<std::uint32_t> starts_;  ///< The first slot of each cell, and one past the last.
};

}  // namespace muster::spatial
