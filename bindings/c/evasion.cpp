// Evaders, in a world and alone.
#include "muster/world_evaders.hpp"
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

muster_evasion decision(const Evasion& e) {
    return {to_c(e.velocity), to_c(e.facing), e.fleeing};
}

muster_evasion update(muster_evader* evader, const muster_prey* prey,
                      std::span<const Threat> threats, float dt, const muster_level* level) {
    need(prey, "prey");
    const Prey body{from_c(prey->position), from_c(prey->facing), prey->radius, prey->max_speed};
    return decision(
        must(as<Evader>(evader, "an evader").update(body, threats, dt, optional_level(level))));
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

muster_result muster_world_set_threat_weight(muster_world* world, muster_agent_id id,
                                             float weight) {
    return call([&] { return world_of(world).evaders().set_threat_weight(from_c(id), weight); });
}

muster_result muster_world_threat_weight(const muster_world* world, muster_agent_id id,
                                         float* out) {
    return give(out, [&] { return must(world_of(world).evaders().threat_weight(from_c(id))); });
}

muster_result muster_evader_create(muster_evader** out) {
    return give(out, [&] { return make(Evader{}); });
}

muster_result muster_evader_update(muster_evader* evader, const muster_prey* prey,
                                   const muster_threat threats[], size_t threats_count, float dt,
                                   const muster_level* level, muster_evasion* out) {
    return give(out, [&] {
        return update(evader, prey, from_c(threats, threats_count, "threats"), dt, level);
    });
}

muster_result muster_evader_update_weighted(muster_evader* evader, const muster_prey* prey,
                                            const muster_threat threats[], size_t threats_count,
                                            const float weights[], size_t weights_count, float dt,
                                            const muster_level* level, muster_evasion* out) {
    return give(out, [&] {
        auto weighted = from_c(threats, threats_count, "threats");
        const auto given = array(weights, weights_count, "weights");
        if (given.size() != weighted.size()) {
            refuse("there has to be one weight for each threat");
        }
        for (std::size_t i = 0; i < given.size(); ++i) {
            weighted[i].weight = given[i];
        }
        return update(evader, prey, weighted, dt, level);
    });
}
