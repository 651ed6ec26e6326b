#include "grid/terrain/chunk.hpp"

#include "core/bytes.hpp"

namespace muster::grid {

Chunk::Chunk(const PackedCells& packed_cells, const Evenness& even) {
    for (int at = 0; at < size; ++at) {
        cells_[at] = std::min(packed_cells[at], rare) << even_bits | even[at];
    }
    for (auto first = packed_cells.begin(); first != packed_cells.end();) {
        const PackedCell packed_cell = *first;
        const auto end =
            std::find_if(first, packed_cells.end(), [&](PackedCell s) { return s != packed_cell; });
        packed_.push_back(std::min(packed_cell, rare) * size + (end - first - 1));
        if (packed_cell >= rare) {
            packed_.push_back(packed_cell);
        }
        first = end;
    }
    packed_.shrink_to_fit();
    hash_ = hash_bytes(std::as_bytes(packed()));
    if (std::ranges::max(packed_cells) >= rare) {
        all_cells_.assign(packed_cells.begin(), packed_cells.end());
    }
}

void Chunk::read(int first, std::span<PackedCell> out) const {
    if (all_cells_.empty()) {
        std::ranges::transform(std::span(cells_).subspan(first, out.size()), out.begin(),
                               [](std::uint8_t cell) -> PackedCell { return cell >> even_bits; });
    } else {
        std::copy_n(all_cells_.begin() + first, out.size(), out.begin());
    }
}

Chunk::PackedCells Chunk::packed_cells() const {
    PackedCells packed_cells;
    read(0, packed_cells);
    return packed_cells;
}

Chunk::Evenness Chunk::evenness() const {
    Evenness even;
    std::ranges::transform(cells_, even.begin(),
                           [](std::uint8_t cell) -> std::uint8_t { return cell & max_even; });
    return even;
}

}  // namespace muster::grid
