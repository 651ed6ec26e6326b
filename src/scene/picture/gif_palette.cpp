#include "scene/picture/gif_palette.hpp"

#include <algorithm>

namespace muster {
namespace {

// How far a colour may be from one in the palette before it gets an entry of its own. Few shades
// along edges keep a file small.
constexpr int shape_tolerance = 6;
constexpr int edge_tolerance = 30;

int squared_distance(Colour a, Colour b) {
    return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
}

Colour over_background(Colour colour) {
    const auto mix = [&](int front, int back) {
        return static_cast<std::uint8_t>((front * colour.a + back * (255 - colour.a)) / 255);
    };
    return {mix(colour.r, draw_background.r), mix(colour.g, draw_background.g),
            mix(colour.b, draw_background.b)};
}

}  // namespace

void GifPalette::admit(const DrawList& list) {
    index_of(draw_background, shape_tolerance);
    for (const Shape& shape : list) {
        index_of(over_background(shape.colour), shape_tolerance);
    }
}

void GifPalette::index(std::span<const std::uint32_t> pixels, std::vector<std::uint8_t>& indices) {
    indices.resize(pixels.size());
    std::ranges::transform(pixels, indices.begin(), [&](std::uint32_t pixel) {
        return index_of({static_cast<std::uint8_t>(pixel >> 16),
                         static_cast<std::uint8_t>(pixel >> 8), static_cast<std::uint8_t>(pixel)},
                        edge_tolerance);
    });
}

inline std::uint8_t GifPalette::index_of(Colour colour, int tolerance) {
    std::uint8_t& known = known_[(colour.r >> 2) << 12 | (colour.g >> 2) << 6 | colour.b >> 2];
    if (known == unknown) {
        const auto distance = [&](Colour other) { return squared_distance(colour, other); };
        auto nearest = std::ranges::min_element(colours_, {}, distance);
        if (colours_.size() < capacity &&
            (colours_.empty() || distance(*nearest) > tolerance * tolerance)) {
            nearest = colours_.insert(colours_.end(), colour);
        }
        known = static_cast<std::uint8_t>(nearest - colours_.begin());
    }
    return known;
}

}  // namespace muster
