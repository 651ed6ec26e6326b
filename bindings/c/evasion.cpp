// Evaders, in a world and alone.
#include "muster/world_evaders.hpp"
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

muster_evasion decision(const Evasion& e) {
    return {to_c(e.velocity), to_c(e.facing), e.fleeing};
}

}  // namespace

muster_result muster_world_evade(muster_world* world, muster_agent_id id,
                                 const muster_agent_id agents[], size_t agents_count,
                                 const uint32_t groups[], size_t groups_count,
                                 const muster_settings* settings) {
    return call([&] {
        ThreatList threats{.agents = from_c(agents, agents_count, "agents")};
        for (const uint32_t group : array(groups, groups_count, "groups")) {
            threats.groups.push_back(Group{group});
        }
        return world_of(world).evaders().evade(
            from_c(id), threats, optional_settings<EvasionSettings>(settings, "evasion settings"));
    });
}

muster_result muster_world_evasion(const muster_world* world, muster_agent_id id,
                                   muster_evasion* out) {
    return give(out, [&] { return decision(must(world_of(world).evaders().evasion(from_c(id)))); });
}

muster_result muster_evader_create(muster_evader** out) {
    return give(out, [&] { return make(Evader{}); });
}

muster_result muster_evader_update(muster_evader* evader, const muster_prey* prey,
                                   const muster_threat threats[], size_t threats_count, float dt,
                                   const muster_level* level, muster_evasion* out) {
    return give(out, [&] {
        need(prey, "prey");
        const Prey body{from_c(prey->position), from_c(prey->facing), prey->radius,
                        prey->max_speed};
        auto& mind = as<Evader>(evader, "an evader");
        return decision(must(mind.update(body, from_c(threats, threats_count, "threats"), dt,
                                         optional_level(level))));
    });
}
