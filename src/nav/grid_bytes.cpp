// A grid in a snapshot: its shape, its classes, and each chunk as runs of equal soil.
#include "nav/grid.hpp"

namespace muster::nav {
namespace {

bool is_valid(Soil soil) {
    return (soil & 0xff00U) == soil_of(current_of(soil));
}

/// Fails unless the runs fill the chunk exactly, with wall wherever it sticks out of `inside`.
bool unpack(std::span<const Chunk::Run> runs, CellRect inside, std::span<Soil, Chunk::size> soil) {
    int filled = 0;
    for (const Chunk::Run run : runs) {
        if (run.length > Chunk::size - filled || !is_valid(run.soil)) {
            return false;
        }
        std::fill_n(soil.begin() + filled, run.length, run.soil);
        filled += run.length;
    }
    bool valid = filled == Chunk::size;
    for_each_cell({0, 0, Chunk::side, Chunk::side}, [&](Cell cell) {
        valid &= (cell.x < width_of(inside) && cell.y < height_of(inside)) ||
                 soil[Chunk::index(cell)] == 0;
    });
    return valid;
}

}  // namespace

void Grid::save(ByteWriter& out, const Grid* base) const {
    out.write(width_);
    out.write(height_);
    out.write(cell_size_);
    out.write_array(classes_);
    out.write(static_cast<std::uint32_t>(base != nullptr ? 0 : chunks_.size()));
    for (std::uint32_t index = 0; index < chunks_.size(); ++index) {
        const Chunk* const known = base != nullptr ? base->chunks_[index].get() : nullptr;
        if (known != chunks_[index].get() &&
            (known == nullptr || known->hash() != chunks_[index]->hash())) {
            out.write(index);
            out.write_array(chunks_[index]->runs());
        }
    }
    out.write(static_cast<std::uint32_t>(chunks_.size()));
}

std::optional<Grid> Grid::load(ByteReader& in, const Grid& similar,
                               std::span<const Grid* const> known) {
    const auto width = in.read<int>();
    const auto height = in.read<int>();
    const auto cell_size = in.read<float>();
    std::vector<MovementClass> classes;
    in.read_array(classes);
    const auto is_sound = [](const MovementClass& c) { return check_class(c).has_value(); };
    in.require(check_shape(width, height, cell_size).has_value(), "the grid's size is invalid");
    if (!in.require(!classes.empty() && classes.size() <= 256 &&
                        std::all_of(classes.begin(), classes.end(), is_sound),
                    "a movement class is invalid")) {
        return std::nullopt;
    }
    const bool fits = width == similar.width_ && height == similar.height_;
    // A grid of a new size comes with all its chunks, so a few bytes cannot claim much memory.
    const auto along = [](int cells) {
        return static_cast<std::uint32_t>((cells + Chunk::side - 1) / Chunk::side);
    };
    const std::uint32_t promised = in.read_count(12);
    if (!in.require(fits || promised == along(width) * along(height), "a grid lacks chunks")) {
        return std::nullopt;
    }
    Grid grid = fits ? similar : Grid(width, height, cell_size, {});
    grid.cell_size_ = cell_size;
    grid.classes_ = std::move(classes);
    std::vector<bool> stale(grid.chunks_.size());
    if (!grid.load_chunks(in, stale)) {
        return std::nullopt;
    }
    grid.refresh_summary();
    for (const Grid* same : known) {
        if (same->hash() == grid.hash()) {
            return *same;
        }
    }
    for (int index = 0; index < static_cast<int>(stale.size()); ++index) {
        if (stale[index]) {
            grid.refresh_even(index, grid.chunk_rect(index));
        }
    }
    return grid;
}

bool Grid::load_chunks(ByteReader& in, std::vector<bool>& stale) {
    std::vector<Chunk::Run> runs;

    std::uint32_t least = 0;
    for (auto index = in.read<std::uint32_t>(); index != chunks_.size();
         index = in.read<std::uint32_t>()) {
        in.read_array(runs);
        if (!in.require(index >= least && index < chunks_.size(), "a grid chunk is out of place")) {
            return false;
        }
        least = index + 1;
        if (!std::ranges::equal(runs, chunks_[index]->runs())) {
            Chunk::Soils soil{};
            const CellRect inside = chunk_rect(static_cast<int>(index));
            if (!in.require(unpack(runs, inside, soil), "a grid chunk is invalid")) {
                return false;
            }
            set_soil(static_cast<int>(index), soil);
            for (const Cell step : steps) {
                const Cell beside = Cell{inside.x0, inside.y0} + step * Chunk::side;
                stale[contains(rect(), beside) ? chunk_index(beside) : index] = true;
            }
            stale[index] = true;
        }
    }
    return in.ok();
}

}  // namespace muster::nav
