// Grids with one pixel a cell.
#include <png.h>

#include <memory>

#include "core/check.hpp"
#include "scene/failure.hpp"
#include "scene/level/cost_grid.hpp"

namespace muster {
namespace {

constexpr int white = 255;
constexpr int mid_grey = 128;

[[noreturn]] void refuse_image(const png_image& image) {
    refuse("the file is truncated, damaged or not a PNG image: {}",
           static_cast<const char*>(image.message));
}

}  // namespace

CostGrid read_png(std::string_view bytes, int grey_cost) {
    must(check_range("grey_cost", grey_cost, 1, 255));
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    const std::unique_ptr<png_image, decltype(&png_image_free)> release(&image, png_image_free);
    if (png_image_begin_read_from_memory(&image, bytes.data(), bytes.size()) == 0) {
        refuse_image(image);
    }
    CostGrid grid(image.width, image.height);
    image.format = PNG_FORMAT_GRAY;
    image.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // So that depth does not change a shade.
    const png_color behind{white, white, white};
    if (png_image_finish_read(&image, &behind, grid.costs.data(), 0, nullptr) == 0) {
        refuse_image(image);
    }
    constexpr int shades = white - mid_grey;
    for (std::uint8_t& cell : grid.costs) {
        const int cost = 1 + ((white - cell) * (grey_cost - 1) + shades / 2) / shades;
        cell = cell < mid_grey ? Terrain::wall : static_cast<std::uint8_t>(cost);
    }
    return grid;
}

}  // namespace muster
