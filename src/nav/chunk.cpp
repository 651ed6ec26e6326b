#include "nav/chunk.hpp"

#include "core/bytes.hpp"

namespace muster::nav {
namespace {

std::vector<Chunk::Run> runs_of(std::span<const Soil> soil) {
    std::vector<Chunk::Run> runs;
    for (auto first = soil.begin(); first != soil.end();) {
        const auto end = std::find_if(first, soil.end(), [&](Soil s) { return s != *first; });
        runs.push_back({*first, static_cast<std::uint16_t>(end - first)});
        first = end;
    }
    runs.shrink_to_fit();
    return runs;
}

}  // namespace

Chunk::Chunk(const Soils& soils, const Evenness& even)
    : runs_(runs_of(soils)), hash_(hash_of(runs_)) {
    for (int at = 0; at < size; ++at) {
        cells_[at] = std::min(soils[at], rare) << even_bits | even[at];
    }
    if (std::ranges::any_of(runs_, [](Run run) { return run.soil >= rare; })) {
        all_soils_.assign(soils.begin(), soils.end());
    }
}

std::uint64_t Chunk::hash_of(std::span<const Run> runs) {
    return hash_bytes(std::as_bytes(runs));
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

}  // namespace muster::nav
