#include "scene/picture/painter.hpp"

#include <algorithm>
#include <cmath>

#include "core/check.hpp"
#include "scene/failure.hpp"
#include "scene/files/output_file.hpp"

namespace muster {
namespace {

// All in pixels.
constexpr double line_width = 1.2;
constexpr float smallest_disc = 0.8f;
constexpr float longest_arrow_head = 7;
constexpr float farthest = 4e6f;  // Cairo's fixed-point coordinates wrap at 2^23.

void check(cairo_status_t status) {
    if (status != CAIRO_STATUS_SUCCESS) {
        refuse(ErrorCode::limit_exceeded, "cannot draw: {}", cairo_status_to_string(status));
    }
}

}  // namespace

Painter::Painter(const Canvas& canvas) : origin_(canvas.view.min) {
    const Vec2 extent = canvas.view.max - canvas.view.min;
    must(check_range("the picture's size", canvas.size, 16, 8192));
    must(check_range("the view's width", extent.x, 1e-3, 1e6));
    must(check_range("the view's height", extent.y, 1e-3, 1e6));
    scale_ = static_cast<float>(canvas.size) / std::max(extent.x, extent.y);
    const auto side = [&](float metres) {
        return std::max(1, static_cast<int>(std::lround(metres * scale_)));
    };
    surface_.reset(cairo_image_surface_create(CAIRO_FORMAT_RGB24, side(extent.x), side(extent.y)));
    pen_.reset(cairo_create(surface_.get()));
    check(cairo_status(pen_.get()));
    cairo_set_line_width(pen_.get(), line_width);
}

void Painter::paint(const DrawList& list) {
    set_colour(draw_background);
    cairo_paint(pen_.get());
    for (const Shape& shape : list) {
        draw(shape);
    }
    cairo_surface_flush(surface_.get());
    check(cairo_status(pen_.get()));
}

void Painter::set_colour(Colour c) {
    cairo_set_source_rgba(pen_.get(), c.r / 255.0, c.g / 255.0, c.b / 255.0, c.a / 255.0);
}

void Painter::draw(const Shape& shape) {
    const Vec2 a = to_pixels(shape.a);
    const Vec2 b = to_pixels(shape.b);
    const float radius = std::max(shape.radius * scale_, smallest_disc);
    if (!(length(a) + radius < farthest)) {
        return;
    }
    cairo_t* const pen = pen_.get();
    set_colour(shape.colour);
    switch (shape.kind) {
        case Shape::Kind::disc:
            cairo_arc(pen, a.x, a.y, radius, 0, 2 * pi);
            return cairo_fill(pen);
        case Shape::Kind::circle:
            cairo_arc(pen, a.x, a.y, radius, 0, 2 * pi);
            return cairo_stroke(pen);
        case Shape::Kind::line:
            trace({a, b});
            return cairo_stroke(pen);
        case Shape::Kind::arrow:
            return draw_arrow(a, b);
        case Shape::Kind::box:
            return draw_box(a, b);
        case Shape::Kind::triangle:
            // Smoothed edges would show as seams between the triangles of a mesh.
            cairo_set_antialias(pen, CAIRO_ANTIALIAS_NONE);
            trace({a, b, to_pixels(shape.c)});
            cairo_fill(pen);
            return cairo_set_antialias(pen, CAIRO_ANTIALIAS_DEFAULT);
    }
}

void Painter::trace(std::initializer_list<Vec2> points) {
    for (const Vec2 point : points) {
        cairo_line_to(pen_.get(), point.x, point.y);
    }
}

/// On whole pixels, so that cells meet with no seam, and on one at least, so that no wall is lost.
void Painter::draw_box(Vec2 a, Vec2 b) {
    const Vec2 low{std::round(std::min(a.x, b.x)), std::round(std::min(a.y, b.y))};
    const Vec2 high{std::round(std::max(a.x, b.x)), std::round(std::max(a.y, b.y))};
    cairo_rectangle(pen_.get(), low.x, low.y, std::max(high.x - low.x, 1.0f),
                    std::max(high.y - low.y, 1.0f));
    cairo_fill(pen_.get());
}

void Painter::draw_arrow(Vec2 tail, Vec2 head) {
    const Vec2 back = truncate((tail - head) * 0.45f, longest_arrow_head);
    trace({tail, head + back});
    cairo_stroke(pen_.get());
    trace({head, head + back + perp(back) * 0.5f, head + back - perp(back) * 0.5f});
    cairo_fill(pen_.get());
}

std::span<const std::uint32_t> Painter::pixels() const {
    return {reinterpret_cast<const std::uint32_t*>(cairo_image_surface_get_data(surface_.get())),
            static_cast<std::size_t>(width()) * height()};
}

std::string Painter::png() const {
    std::string bytes;
    const auto append = [](void* to, const unsigned char* data, unsigned count) {
        const auto added =
            attempt([&] { static_cast<std::string*>(to)->append(data, data + count); });
        return added ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_NO_MEMORY;
    };
    check(cairo_surface_write_to_png_stream(surface_.get(), append, &bytes));
    return bytes;
}

Result<> write_png(const std::filesystem::path& path, const DrawList& list, const Canvas& canvas) {
    return attempt([&] {
        Painter painter(canvas);
        OutputFile file(path);
        painter.paint(list);
        file.write(painter.png());
        file.commit();
    });
}

}  // namespace muster
