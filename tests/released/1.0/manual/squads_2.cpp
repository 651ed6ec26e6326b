#include <muster/squad.hpp>

int main() {
    using namespace muster;
    Soldier soldiers[] = {{.id = 1, .position = {20, 0}, .role = Role::tank},
                          {.id = 2, .position = {20, 2}, .role = Role::assassin}};
    const SquadTarget target{.position = {0, 0}, .facing = {1, 0}};
    Squad squad;
    for (int step = 0; step < 600; ++step) {
        const auto orders = *squad.update(soldiers, target, 1.0f / 60);
        for (std::size_t i = 0; i < orders.size(); ++i) {
            soldiers[i].velocity = orders[i].velocity;
            soldiers[i].position.ground += orders[i].velocity / 60;
        }
    }
    return soldiers[1].position.ground.x < -3 ? 0 : 1;  // The assassin is behind the target.
}
