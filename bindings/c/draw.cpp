// The draw list.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

static_assert(draw_layer::usual == MUSTER_DRAW_LAYERS_USUAL);
static_assert(static_cast<int>(Shape::Kind::triangle) == MUSTER_SHAPE_KIND_TRIANGLE);

namespace {

DrawOptions draw_options(muster_draw_layers layers, muster_box2 view) {
    must(check_range("layers", layers, 0, draw_layer::all));
    if (!(view.min.x <= view.max.x && view.min.y <= view.max.y)) {
        refuse("the view's min must be a point at or below its max");
    }
    const auto finite = [widest = DrawOptions{}.view](muster_vec2 v) {
        return Vec2{std::clamp(v.x, widest.min.x, widest.max.x),
                    std::clamp(v.y, widest.min.y, widest.max.y)};
    };
    return {static_cast<uint32_t>(layers), {finite(view.min), finite(view.max)}};
}

}  // namespace

muster_result muster_draw(const muster_object* source, muster_draw_layers layers, muster_box2 view,
                          muster_shape out[], size_t capacity, size_t* count) {
    return give_list(
        out, capacity, count, [&]() -> const auto& {
            auto& list = scratch<Shape>();
            const DrawOptions options = draw_options(layers, view);
            if (const auto* const world = find<World>(source)) {
                world->draw(list, options);
            } else if (const auto* const field = find<FlowField>(source)) {
                field->draw(list, options);
            } else if (const auto* const flock = find<Flock>(source)) {
                flock->draw(list, {.layers = options.layers});
            } else {
                as<Terrain>(source, "a world, a terrain, a field or a flock").draw(list, options);
            }
            return list;
        });
}
