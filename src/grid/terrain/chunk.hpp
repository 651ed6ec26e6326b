// A square of a grid's cells, in a byte each.
#pragma once

#include <span>
#include <vector>

#include "grid/terrain/packed_cell.hpp"

namespace muster::grid {

struct Probe {
    Soil soil = 0;
    int even = 0;  ///< Every cell within this many, along both axes, has the same soil.
};

class Chunk {
public:
    static constexpr int bits = 6;
    static constexpr int side = 1 << bits;
    static constexpr int size = side * side;
    static constexpr int max_even = 15;
    static constexpr int index(Cell c) { return (c.y & (side - 1)) * side + (c.x & (side - 1)); }

    using Soils = std::array<Soil, size>;  ///< Wall where the chunk sticks out of the grid.
    using Evenness = std::array<std::uint8_t, size>;
    /// The soils as a snapshot stores them. Each run of one soil is a word, with the soil's code
    /// above its length less 1. A rare soil follows in a word of its own.
    using Packed = std::span<const std::uint16_t>;

    Chunk(const Soils& soils, const Evenness& even);

    [[nodiscard]] Probe probe(int at) const {
        const Soil code = cells_[at] >> even_bits;
        return {code < rare ? code : all_soils_[at], cells_[at] & max_even};
    }
    /// Copies the soils from the index `first` on.
    void read(int first, std::span<Soil> out) const;
    [[nodiscard]] Soils soils() const;
    [[nodiscard]] Evenness evenness() const;
    [[nodiscard]] Packed packed() const { return packed_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// Calls `visit(soil, length)` for each run. False if the last is cut short.
    template <class Visit>
    static bool for_each_run(Packed packed, Visit visit) {
        for (auto word = packed.begin(); word != packed.end(); ++word) {
            const int length = *word % size + 1;
            const auto code = static_cast<Soil>(*word / size);
            if (code == rare && ++word == packed.end()) {
                return false;
            }
            visit(code == rare ? *word : code, length);
        }
        return true;
    }

private:
    static constexpr int even_bits = 4;
    /// The code of this soil and of all higher ones. The others are their own codes.
    static constexpr Soil rare = 15;

    std::array<std::uint8_t, size> cells_;  ///< A soil's code above its evenness.
    std::vector<Soil> all_soils_;           ///< Empty unless one is rare.
    std::vector<std::uint16_t> packed_;
    std::uint64_t hash_;
};

}  // namespace muster::grid
