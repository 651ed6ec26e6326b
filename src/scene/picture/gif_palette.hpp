// The colours of a GIF. An index never changes its colour, so what stands still costs no bytes.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "muster/draw.hpp"

namespace muster {

class GifPalette {
public:
    /// One index is left free, for "as in the frame before".
    static constexpr std::size_t capacity = 255;

    /// Adds the colours of the shapes, before their smoothed edges can use up the room.
    void admit(const DrawList& list);
    /// Replaces `indices` with one for each pixel.
    void index(std::span<const std::uint32_t> pixels, std::vector<std::uint8_t>& indices);
    [[nodiscard]] std::span<const Colour> colours() const { return colours_; }

private:
    static constexpr std::uint8_t unknown = 255;

    std::uint8_t index_of(Colour colour, int tolerance);

    std::vector<Colour> colours_;
    /// By the top six bits of red, green and blue.
    std::vector<std::uint8_t> known_ = std::vector<std::uint8_t>(1 << 18, unknown);
};

}  // namespace muster
