// Obstacles on a mesh, which the scene keeps as events.
#include <algorithm>

#include "muster/world_mesh.hpp"
#include "scene/failure.hpp"
#include "scene/run/mesh_boxes.hpp"
#include "session.hpp"

namespace muster::studio {

void Session::place_box(Place at, float side) {
    const auto floor = world_.level().nearest_standing(at, 0, side);
    if (!floor) {
        refuse(ErrorCode::invalid_argument, "there is no ground there");
    }
    const Box3 box{{at.ground.x - side / 2, floor->height - 0.5f, at.ground.y - side / 2},
                   {at.ground.x + side / 2, floor->height + 1.5f, at.ground.y + side / 2}};
    remember();
    must(set_box(world_, box, true));
    must(world_.mesh().apply());
    edited_.scene.events.insert(edited_.scene.events.begin(), {.box = box});
    note_edit();
}

void Session::erase_boxes(Place at) {
    const auto holds_it = [&](const SceneEvent& event) {
        const Box3 box = event.box.value_or(Box3{});
        return event.box && at.ground.x >= box.min.x && at.ground.x <= box.max.x &&
               at.ground.y >= box.min.z && at.ground.y <= box.max.z && at.height >= box.min.y - 1 &&
               at.height <= box.max.y;
    };
    std::vector<SceneEvent>& events = edited_.scene.events;
    if (std::ranges::none_of(events, holds_it)) {
        return;
    }
    remember();
    for (const SceneEvent& event : events) {
        if (event.box && holds_it(event)) {
            must(set_box(world_, *event.box, false));
        }
    }
    must(world_.mesh().apply());
    std::erase_if(events, holds_it);
    note_edit();
}

}  // namespace muster::studio
