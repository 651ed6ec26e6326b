#include <muster/world_steering.hpp>

int main() {
    using namespace muster;
    World world(*Terrain::create(30, 30));
    Steering steering = world.steering();
    steering.add_behaviour("freeze", [](const SteeringView& view) {
        return -view.self.vehicle.velocity;  // Desired velocity minus current velocity.
    });
    const SteeringId sentry = *steering.define(
        {.arbiter = Arbiter::state_machine,
         .behaviours = {{.kind = BehaviourKind::wander, .state = "roam"},
                        {.kind = BehaviourKind::custom, .function = "freeze", .state = "hurt"}},
         .states = {{"roam"}, {"hurt"}},
         .transitions = {{.to = "hurt", .when = {{.input = "health", .max = 0.3f}}}},
         .inputs = {{"health", 1}}});
    const AgentId guard = *world.add_agent({.position = {15, 15}});
    steering.steer(guard, sentry);
    world.step(1.0f / 60);
    steering.set_input(guard, "health", 0.1f);
    world.step(1.0f / 60);
    return steering.report(guard)->state == 1 ? 0 : 1;
}
