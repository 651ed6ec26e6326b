// One version of a terrain. It is made of chunks that never change, so versions share most of them.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "nav/cells.hpp"

namespace muster::nav {

/// A cell's cost in the low byte. The high byte is its current, or 0: three bits of direction, and
/// above them the factor against it, where 1 stands for one way.
using Soil = std::uint16_t;

Soil soil_of(Current current);
Current current_of(Soil soil);

/// What a cell's length costs to one who enters it by `step`; 0 if that is forbidden.
inline unsigned entry_weight(Soil soil, int step) {
    const unsigned cost = soil & 0xffU;
    const unsigned factor = soil >> 11U;
    if (factor == 0 || ((step - (soil >> 8U) - 3) & 7) > 2) {
        return cost;
    }
    return factor == 1 ? 0 : std::min(cost * factor, 255U);
}

struct Probe {
    Soil soil = 0;
    int even = 0;  ///< Every cell within this many, along both axes, has the same soil.
};

struct Chunk {
    static constexpr int bits = 6;
    static constexpr int side = 1 << bits;
    static constexpr int size = side * side;
    static constexpr int max_even = 15;
    static constexpr int index(Cell c) { return (c.y & (side - 1)) * side + (c.x & (side - 1)); }

    struct Run {
        Soil soil;
        std::uint16_t length;
        friend bool operator==(Run, Run) = default;
    };

    std::array<Soil, size> soil{};  ///< Wall where the chunk sticks out of the grid.
    std::array<std::uint8_t, size> even{};
    std::vector<Run> runs;  ///< `soil` again, as a snapshot stores it.
    std::uint64_t hash = 0;
};

class Grid {
public:
    /// What a movement class finds on this grid.
    struct Prices {
        int cheapest = 1;
        bool flat = true;  ///< All ground that it may use costs the same, in every direction.
    };

    /// `costs` has one for each cell, or none for open ground.
    Grid(int width, int height, float cell_size, std::span<const std::uint8_t> costs);
    static Result<> check_shape(int width, int height, float cell_size);
    static Result<> check_class(const MovementClass& movement);

    [[nodiscard]] CellRect rect() const { return {0, 0, width_, height_}; }
    [[nodiscard]] float cell_size() const { return cell_size_; }
    /// Equal for grids with equal contents, however they came about.
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    [[nodiscard]] bool same_shape(const Grid& other) const;
    [[nodiscard]] std::span<const MovementClass> classes() const { return classes_; }
    [[nodiscard]] Prices prices(std::uint8_t movement_class) const {
        return prices_[movement_class];
    }

    [[nodiscard]] Probe probe(Cell cell) const {
        if (static_cast<unsigned>(cell.x) >= static_cast<unsigned>(width_) ||
            static_cast<unsigned>(cell.y) >= static_cast<unsigned>(height_)) {
            return {};
        }
        const Chunk& chunk = *chunks_[chunk_index(cell)];
        return {chunk.soil[Chunk::index(cell)], chunk.even[Chunk::index(cell)]};
    }
    /// Copies the soil of the cells from `first` eastward, which may lie outside.
    void read_row(Cell first, std::span<Soil> out) const;

    /// Keeps the bits of `keep` in each soil of `area`, and sets those of `add`.
    void paint(CellRect area, Soil keep, Soil add);
    /// `index` may be one past the last.
    void set_class(std::size_t index, const MovementClass& movement);

    /// Appends rectangles that cover what differs from `before`, a grid of the same shape, for one
    /// class or else for any.
    void changes_since(const Grid& before, std::optional<std::uint8_t> movement_class,
                       std::vector<CellRect>& out) const;

    /// Leaves out the chunks that equal those of `base`, if there is one.
    void save(ByteWriter& out, const Grid* base) const;
    /// Shares what it can with `similar`, which has to be the `base` if there was one.
    /// If it turns out to be one of `known`, that saves working out its evenness.
    static std::optional<Grid> load(ByteReader& in, const Grid& similar,
                                    std::span<const Grid* const> known = {});

private:
    using SoilBlock = std::array<Soil, Chunk::size>;

    [[nodiscard]] int chunk_index(Cell cell) const {
        return (cell.y >> Chunk::bits) * columns_ + (cell.x >> Chunk::bits);
    }
    [[nodiscard]] CellRect chunk_rect(int index) const;
    template <class Visit>
    void for_each_chunk(CellRect area, Visit visit) const;
    void set_soil(int index, const SoilBlock& soil);
    void count_chunk(int index, int sign);
    void refresh_even(CellRect edited);
    void refresh_even(int index, CellRect area);
    void refresh_summary();
    /// Marks the chunks whose evenness is `stale`.
    bool load_chunks(ByteReader& in, std::vector<bool>& stale);

    int width_;
    int height_;
    float cell_size_;
    int columns_;
    std::vector<std::shared_ptr<const Chunk>> chunks_;
    std::shared_ptr<const Chunk> last_uniform_;  ///< For the next chunk like it to share.
    std::vector<MovementClass> classes_{1};
    std::vector<Prices> prices_;
    std::array<int, 256> cost_counts_{};
    int current_count_ = 0;
    std::uint64_t chunk_hashes_ = 0;
    std::uint64_t hash_ = 0;
};

}  // namespace muster::nav
