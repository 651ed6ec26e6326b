// Turns draw lists into pixels, with Cairo.
#pragma once

#include <cairo.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

#include "muster/picture.hpp"

namespace muster {

class Painter {
public:
    explicit Painter(const Canvas& canvas);

    /// Replaces the picture with `list` over the background.
    void paint(const DrawList& list);

    [[nodiscard]] int width() const { return cairo_image_surface_get_width(surface_.get()); }
    [[nodiscard]] int height() const { return cairo_image_surface_get_height(surface_.get()); }
    /// Row by row, with red, green and blue in the low three bytes.
    [[nodiscard]] std::span<const std::uint32_t> pixels() const;
    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    [[nodiscard]] Vec2 to_pixels(Vec2 point) const { return (point - origin_) * scale_; }
    void set_colour(Colour colour);
    void draw(const Shape& shape);
    void trace(std::initializer_list<Vec2> points);
    void draw_box(Vec2 a, Vec2 b);
    void draw_arrow(Vec2 tail, Vec2 head);

    Vec2 origin_;
    float scale_ = 1;  ///< Pixels a metre.
    std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> surface_{
        nullptr, cairo_surface_destroy};
    std::unique_ptr<cairo_t, decltype(&cairo_destroy)> pen_{nullptr, cairo_destroy};
};

}  // namespace muster
