// Birds fly round a balloon and a tower, inside a box. Usage: example_flock_3d [OUT.gif]
#include <array>
#include <cstdio>
#include <muster/flock.hpp>
#include <muster/picture.hpp>

using namespace muster;

namespace {

Flock make_aviary() {
    Flock flock(Space::volume);
    flock.set_obstacles(std::array{Obstacle{.centre = {-3, 1, 0}, .radius = 3},
                                   Obstacle{.centre = {8, -3, -1}, .half_size = {1.5f, 7, 1.5f}}});
    SteeringDef bird = *steering_preset("bird");
    bird.vehicle.radius = 0.33f;
    for (Behaviour& behaviour : bird.behaviours) {
        if (behaviour.kind == BehaviourKind::contain) {
            behaviour.region = {{-20, -10, -12}, {20, 10, 12}};
        }
    }
    const SteeringId steering = *flock.define(bird);
    for (const float x : {-18.0f, -16.5f, -15.0f, -13.5f}) {
        for (const float y : {-3.0f, -1.5f, 0.0f, 1.5f, 3.0f}) {
            for (const float z : {-2.25f, -0.75f, 0.75f, 2.25f}) {
                flock.add({{x, y, z}, {5, 0, 0}, steering, Group{1}});
            }
        }
    }
    return flock;
}

Result<> record(GifWriter gif) {
    Flock flock = make_aviary();
    Result<> recorded;
    for (int step = 0; step < 360 && recorded; ++step) {
        flock.step(1.0f / 36);
        if (step % 3 == 0) {
            DrawList list;
            flock.draw(list, {.yaw = 0.45f, .pitch = 0.35f});
            recorded = gif.add_frame(list, 3.0 / 36);
        }
    }
    return recorded ? gif.finish() : recorded;
}

}  // namespace

int main(int argc, char** argv) {
    const char* path = argc > 1 ? argv[1] : "flock_3d.gif";
    const auto done = GifWriter::create(path, {{{-24, -17}, {24, 17}}, 520}).and_then(record);
    std::puts(done ? path : done.error().message.c_str());
    return done ? 0 : 1;
}
