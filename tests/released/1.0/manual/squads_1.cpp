#include <muster/world.hpp>
#include <muster/world_squads.hpp>

int main() {
    using namespace muster;
    World world(*Terrain::create(64, 64));
    const AgentId boss = *world.add_agent({.position = {30, 30}, .priority = 8});
    std::vector<Recruit> recruits;
    for (const Role role : {Role::tank, Role::assault, Role::assassin, Role::sniper}) {
        const float y = 28 + 1.5f * static_cast<float>(recruits.size());
        recruits.push_back({*world.add_agent({.position = {50, y}, .max_speed = 4.5f}), role});
    }
    world.squads().encircle(recruits, boss);

    int shots = 0;
    for (int step = 0; step < 600; ++step) {
        world.step(1.0f / 60);
        for (const Recruit& recruit : recruits) {
            shots += world.squads().may_fire(recruit.agent) ? 1 : 0;
        }
    }
    return shots > 0 ? 0 : 1;
}
