// Turns a DrawList into ImGui's triangles.
#include <imgui.h>

#include <algorithm>

#include "muster/panel.hpp"

namespace muster::panel {
namespace {

constexpr float least_radius = 1.5f;  ///< Pixels, so that a far crowd still shows.
constexpr float least_line = 3;       ///< Pixels. A shorter line is only noise.
constexpr float smooth_radius = 4;    ///< Pixels. Soft edges would triple a small disc's triangles.

ImVec2 pixel(Vec2 point) {
    return {point.x, point.y};
}

class Pen {
public:
    Pen(ImDrawList& target, const View& view)
        : target_(target), view_(view), flags_(target.Flags) {}

    void draw(const Shape& shape) {
        colour_ = IM_COL32(shape.colour.r, shape.colour.g, shape.colour.b, shape.colour.a);
        const Vec2 a = view_.to_screen(shape.a);
        const Vec2 b = view_.to_screen(shape.b);
        const float radius = std::max(shape.radius * view_.zoom, least_radius);
        switch (shape.kind) {
            case Shape::Kind::disc:
                return disc(a, radius);
            case Shape::Kind::circle:
                return target_.AddCircle(pixel(a), radius, colour_, sides(radius));
            case Shape::Kind::line:
                return line(a, b);
            case Shape::Kind::arrow:
                return arrow(a, b);
            case Shape::Kind::box:
                return target_.AddRectFilled(snap(a), snap(b), colour_);
            case Shape::Kind::triangle:
                return triangle(a, b, view_.to_screen(shape.c));
        }
    }

private:
    static int sides(float radius) {
        return static_cast<int>(std::min(64.0f, 5 * std::sqrt(radius)));
    }

    /// Whole pixels leave no seams between boxes.
    [[nodiscard]] ImVec2 snap(Vec2 point) const {
        return {std::round(std::clamp(point.x, view_.screen.min.x, view_.screen.max.x)),
                std::round(std::clamp(point.y, view_.screen.min.y, view_.screen.max.y))};
    }

    void soften(bool soft) {
        target_.Flags = soft ? flags_ : flags_ & ~ImDrawListFlags_AntiAliasedFill;
    }

    void disc(Vec2 centre, float radius) {
        soften(radius >= smooth_radius);
        target_.AddCircleFilled(pixel(centre), radius, colour_, sides(radius));
        soften(true);
    }

    /// Hard edges leave no seams in a mesh.
    void triangle(Vec2 a, Vec2 b, Vec2 c) {
        soften(false);
        target_.AddTriangleFilled(pixel(a), pixel(b), pixel(c), colour_);
        soften(true);
    }

    void line(Vec2 a, Vec2 b) {
        constexpr Vec2 imgui_offset{0.5f, 0.5f};
        if (length(b - a) >= least_line) {
            target_.AddLine(pixel(a - imgui_offset), pixel(b - imgui_offset), colour_, 1.5f);
        }
    }

    void arrow(Vec2 tail, Vec2 tip) {
        if (length(tip - tail) >= least_line) {
            const Vec2 head = truncate((tip - tail) * 0.45f, 8);
            line(tail, tip - head);
            triangle(tip, tip - head + perp(head) * 0.5f, tip - head - perp(head) * 0.5f);
        }
    }

    ImDrawList& target_;
    const View& view_;
    ImDrawListFlags flags_;
    ImU32 colour_ = 0;
};

}  // namespace

Vec2 View::to_screen(Vec2 ground) const {
    return (ground - centre) * zoom + (screen.min + screen.max) / 2;
}

Vec2 View::to_ground(Vec2 pixel) const {
    return (pixel - (screen.min + screen.max) / 2) / zoom + centre;
}

Box2 View::visible() const {
    return {to_ground(screen.min), to_ground(screen.max)};
}

void draw(ImDrawList& target, const DrawList& shapes, const View& view) {
    target.PushClipRect(pixel(view.screen.min), pixel(view.screen.max), true);
    Pen pen(target, view);
    for (const Shape& shape : shapes) {
        pen.draw(shape);
    }
    target.PopClipRect();
}

}  // namespace muster::panel
