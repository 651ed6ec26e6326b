// The Evaders handle.
#include <algorithm>

#include "core/check.hpp"
#include "muster/world.hpp"
#include "world/directors/evasion_director.hpp"

namespace muster {
namespace {

EvasionDirector& director_of(Troop troop) {
    return static_cast<EvasionDirector&>(troop.director(Duty::evasion));
}

Result<EvasionDirector::Order*> order_of(Troop troop, AgentId id) {
    return director_of(troop).find(troop, id);
}

template <class T>
std::vector<T> distinct(std::vector<T> values) {
    std::ranges::sort(values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    return values;
}

}  // namespace

Evaders World::evaders() {
    return Evaders(*state_);
}

Result<> Evaders::evade(AgentId id, const ThreatList& threats, const EvasionSettings& settings) {
    Troop troop{*state_};
    MUSTER_TRY(troop.check_walker(id));
    MUSTER_TRY(validate(settings));
    for (const AgentId threat : threats.agents) {
        MUSTER_TRY(troop.check_alive(threat));
    }
    // A game may give the order anew whenever its threats change, even in mid flight.
    const auto former = order_of(troop, id);
    const evasion::Flight flight = former ? (*former)->flight : evasion::Flight{};
    troop.enlist(id, Duty::evasion);
    director_of(troop).add(
        id, {{distinct(threats.groups), distinct(threats.agents)}, settings, flight});
    return {};
}

Result<> Evaders::evade(AgentId id, Group threats, const EvasionSettings& settings) {
    return evade(id, ThreatList{.groups = {threats}}, settings);
}

std::vector<AgentId> Evaders::agents() const {
    return director_of(Troop{*state_}).agents();
}

Result<Evasion> Evaders::evasion(AgentId id) const {
    return order_of(Troop{*state_}, id).map([](const auto* order) { return order->flight.last(); });
}

Result<EvasionSettings> Evaders::settings(AgentId id) const {
    return order_of(Troop{*state_}, id).map([](const auto* order) { return order->settings; });
}

Result<> Evaders::set_settings(AgentId id, const EvasionSettings& settings) {
    MUSTER_TRY(validate(settings));
    return order_of(Troop{*state_}, id).map([&](auto* order) { order->settings = settings; });
}

}  // namespace muster
