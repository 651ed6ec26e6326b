#include <muster/evasion.hpp>

int main() {
    using namespace muster;
    const Threat pincer[] = {{{4, 0}, {-3, 0}}, {{-4, 0}, {3, 0}}};
    Evader evader;
    Prey prey{.position = {0, 0}, .max_speed = 4};
    const Evasion evasion = *evader.update(prey, pincer, 1.0f / 60);
    prey.position.ground += evasion.velocity / 60;
    prey.facing = evasion.facing;
    return evasion.fleeing ? 0 : 1;
}
