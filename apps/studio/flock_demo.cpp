#include "flock_demo.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>

#include "camera.hpp"
#include "scene/failure.hpp"

namespace muster::studio {

FlockDemo::FlockDemo() {
    must(flock_.set_obstacles(std::array{Obstacle{.centre = {-4, 2, 0}, .radius = 4},
                                         Obstacle{.centre = {13, -5, 3}, .half_size = {2, 9, 2}}}));
    SteeringDef bird = must(steering_preset("bird"));
    std::ranges::find(bird.behaviours, BehaviourKind::contain, &Behaviour::kind)->region = {
        {-30, -14, -20}, {30, 14, 20}};
    const SteeringId steering = must(flock_.define(bird));
    for (int i = 0; i < 512; ++i) {
        const auto along = [&](int shift) { return 1.5f * static_cast<float>((i >> shift) & 7); };
        const Vec3 position = Vec3{-26, -5, -5} + Vec3{along(0), along(3), along(6)};
        must(flock_.add({position, {5, 0, 0}, steering, Group{1}}));
    }
}

void FlockDemo::step() {
    must(flock_.step(static_cast<float>(1 / rate)));
}

void FlockDemo::show_panel() {
    panel::choose_layers(camera_.layers,
                         draw_layer::level | draw_layer::agents | draw_layer::forces);
    ImGui::Separator();
    panel::tune(flock_);
}

void FlockDemo::orbit() {
    if (points_at_level() && ImGui::IsMouseDown(ImGuiMouseButton_Left)) {
        const Vec2 turn = pointer_motion() * 0.008f;
        camera_.yaw = std::remainder(camera_.yaw - turn.x, 2 * pi);
        camera_.pitch = std::clamp(camera_.pitch + turn.y, -pi / 2, pi / 2);
    }
}

}  // namespace muster::studio
