// A square of a grid's cells, in a byte each.
#pragma once

#include <span>
#include <vector>

#include "nav/soil.hpp"

namespace muster::nav {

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
    struct Run {
        Soil soil;
        std::uint16_t length;
        friend bool operator==(Run, Run) = default;
    };

    Chunk(const Soils& soils, const Evenness& even);

    [[nodiscard]] Probe probe(int at) const {
        const Soil code = cells_[at] >> even_bits;
        return {code < rare ? code : all_soils_[at], cells_[at] & max_even};
    }
    /// Copies the soils from the index `first` on.
    void read(int first, std::span<Soil> out) const;
    [[nodiscard]] Soils soils() const;
    [[nodiscard]] Evenness evenness() const;
    /// The soils again, as a snapshot stores them.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }
    static std::uint64_t hash_of(std::span<const Run> runs);

private:
    static constexpr int even_bits = 4;
    /// The code of this soil and of all higher ones. The others are their own codes.
    static constexpr Soil rare = 15;

    std::array<std::uint8_t, size> cells_;  ///< A soil's code above its evenness.
    std::vector<Soil> all_soils_;           ///< Empty unless one is rare.
    std::vector<Run> runs_;
    std::uint64_t hash_;
};

}  // namespace muster::nav
