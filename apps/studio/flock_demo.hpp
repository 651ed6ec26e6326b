// The 3D flock: birds in a box, round a balloon and a tower.
#pragma once

#include "muster/flock.hpp"
#include "muster/panel.hpp"

namespace muster::studio {

class FlockDemo {
public:
    static constexpr double rate = 60;  ///< Steps a second.
    static constexpr Box2 picture{{-40, -28}, {40, 28}};

    FlockDemo();

    void step();
    void show_panel();
    /// Turns the camera while the left button drags.
    void orbit();
    void draw(DrawList& list) const { flock_.draw(list, camera_); }

private:
    Flock flock_{Space::volume};
    FlockView camera_;
};

}  // namespace muster::studio
