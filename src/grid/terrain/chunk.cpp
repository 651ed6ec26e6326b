#include "grid/terrain/chunk.hpp"

#include "core/bytes.hpp"

namespace muster::grid {

Chunk::Chunk(const Soils& soils, const Evenness& even) {
    for (int at = 0; at < size; ++at) {
        cells_[at] = std::min(soils[at], rare) << even_bits | even[at];
    }
    for (auto first = soils.begin(); first != soils.end();) {
        const Soil soil = *first;
        const auto end = std::find_if(first, soils.end(), [&](Soil s) { return s != soil; });
        packed_.push_back(std::min(soil, rare) * size + (end - first - 1));
        if (soil >= rare) {
            packed_.push_back(soil);
        }
        first = end;
    }
    packed_.shrink_to_fit();
    hash_ = hash_bytes(std::as_bytes(packed()));
    if (std::ranges::max(soils) >= rare) {
        all_soils_.assign(soils.begin(), soils.end());
    }
}

void Chunk::read(int first, std::span<Soil> out) const {
    if (all_soils_.empty()) {
        std::ranges::transform(std::span(cells_).subspan(first, out.size()), out.begin(),
                               [](std::uint8_t cell) -> Soil { return cell >> even_bits; });
    } else {
        std::copy_n(all_soils_.begin() + first, out.size(), out.begin());
    }
}

Chunk::Soils Chunk::soils() const {
    Soils soils;
    read(0, soils);
    return soils;
}

Chunk::Evenness Chunk::evenness() const {
    Evenness even;
    std::ranges::transform(cells_, even.begin(),
                           [](std::uint8_t cell) -> std::uint8_t { return cell & max_even; });
    return even;
}

}  // namespace muster::grid
