// The Evaders handle.
#include <algorithm>

#include "core/check.hpp"
#include "muster/world.hpp"
#include "world/directors/evasion_director.hpp"

namespace muster {
namespace {

EvasionDirector& director_of(DirectorContext context) {
    return static_cast<EvasionDirector&>(context.director(DirectorKind::evasion));
}

Result<EvasionDirector::Order*> order_of(DirectorContext context, AgentId id) {
    return director_of(context).find(context, id);
}

}  // namespace

Evaders World::evaders() {
    return Evaders(*state_);
}

Result<> Evaders::evade(AgentId id, const ThreatList& threats, const EvasionSettings& settings) {
    DirectorContext context{*state_};
    MUSTER_TRY(context.check_walker(id));
    MUSTER_TRY(validate(settings));
    for (const AgentId threat : threats.agents) {
        MUSTER_TRY(context.check_alive(threat));
    }
    context.enlist(id, DirectorKind::evasion);
    director_of(context).give_order(id, threats, settings);
    return {};
}

Result<> Evaders::evade(AgentId id, Group threats, const EvasionSettings& settings) {
    return evade(id, ThreatList{.groups = {threats}}, settings);
}

std::vector<AgentId> Evaders::agents() const {
    return director_of(DirectorContext{*state_}).agents();
}

Result<Evasion> Evaders::evasion(AgentId id) const {
    return order_of(DirectorContext{*state_}, id).map([](const auto* order) {
        return order->evader.flight().last();
    });
}

Result<EvasionSettings> Evaders::settings(AgentId id) const {
    return order_of(DirectorContext{*state_}, id).map([](const auto* order) {
        return order->evader.settings();
    });
}

Result<> Evaders::set_settings(AgentId id, const EvasionSettings& settings) {
    MUSTER_TRY(validate(settings));
    return order_of(DirectorContext{*state_}, id).map([&](auto* order) {
        order->evader.set_settings(settings);
    });
}

Result<> Evaders::set_threat_weight(AgentId threat, float weight) {
    const DirectorContext context{*state_};
    MUSTER_TRY(context.check_alive(threat));
    MUSTER_TRY(evasion::check_weight(weight));
    director_of(context).set_weight(context, threat, weight);
    return {};
}

Result<float> Evaders::threat_weight(AgentId threat) const {
    const DirectorContext context{*state_};
    return context.check_alive(threat).map([&] { return director_of(context).weight_of(threat); });
}

}  // namespace muster
