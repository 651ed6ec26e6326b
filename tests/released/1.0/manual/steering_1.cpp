#include <muster/flock.hpp>

int main() {
    using namespace muster;
    Flock flock(Space::volume);
    const SteeringId birds = *flock.define(
        {.behaviours = {{.kind = BehaviourKind::separation},
                        {.kind = BehaviourKind::cohesion},
                        {.kind = BehaviourKind::alignment},
                        {.kind = BehaviourKind::wander},
                        {.kind = BehaviourKind::contain, .region = {{0, 0, 0}, {40, 20, 40}}}}});
    AgentId last;
    for (int i = 0; i < 50; ++i) {
        last = *flock.add({.position = {20, 10, 20}, .steering = birds});
    }
    for (int step = 0; step < 600; ++step) {
        flock.step(1.0f / 60);
    }
    const float height = flock.vehicle(last)->position.y;
    return height > 0 && height < 20 ? 0 : 1;
}
