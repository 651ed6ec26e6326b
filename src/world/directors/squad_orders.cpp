// The Squads handle.
#include <algorithm>

#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "muster/world.hpp"
#include "world/directors/squad_director.hpp"

namespace muster {
namespace {

using WorldSquad = SquadDirector::WorldSquad;

SquadDirector& director_of(WorldState& state) {
    return static_cast<SquadDirector&>(DirectorContext{state}.director(DirectorKind::squad));
}

/// `unit`, or if it is null an error that says that agent `id` `lacks` something.
Result<WorldSquad*> found(WorldState& state, WorldSquad* unit, AgentId id, const char* lacks) {
    MUSTER_TRY(DirectorContext{state}.check_alive(id));
    if (unit == nullptr) {
        return fail(ErrorCode::invalid_argument, "agent " + std::to_string(id.index) + lacks);
    }
    return unit;
}

Result<WorldSquad*> unit_of(WorldState& state, AgentId id) {
    return found(state, director_of(state).unit_of(id), id, " is in no squad");
}

Result<WorldSquad*> unit_round(WorldState& state, AgentId target) {
    return found(state, director_of(state).unit_round(target), target, " has no squad round it");
}

Result<> check_recruits(WorldState& state, std::span<const Recruit> recruits, AgentId target) {
    const DirectorContext context{state};
    MUSTER_TRY(context.check_alive(target));
    const WorldSquad* const unit = director_of(state).unit_round(target);
    std::size_t size = unit != nullptr ? unit->recruits.size() : 0;
    for (const Recruit& recruit : recruits) {
        MUSTER_TRY(context.check_walker(recruit.agent));
        MUSTER_TRY(tactics::check_duty(recruit.role, recruit.health));
        if (recruit.agent == target) {
            return fail(ErrorCode::invalid_argument, "an agent cannot encircle itself");
        }
        size += unit != nullptr && director_of(state).unit_of(recruit.agent) == unit ? 0 : 1;
    }
    return tactics::check_squad_size(size);
}

}  // namespace

Squads World::squads() {
    return Squads(*state_);
}

Result<> Squads::encircle(std::span<const Recruit> recruits, AgentId target) {
    MUSTER_TRY(check_recruits(*state_, recruits, target));
    DirectorContext context{*state_};
    SquadDirector& director = director_of(*state_);
    for (const Recruit& recruit : recruits) {
        if (WorldSquad* unit = director.unit_of(recruit.agent);
            unit != nullptr && unit->target == target) {
            unit->recruits[unit->index_of(recruit.agent)] = recruit;
        } else {
            director.release(recruit.agent);
            context.enlist(recruit.agent, DirectorKind::squad);
            director.add(context, recruit, target);
        }
    }
    return {};
}

Result<> Squads::encircle(AgentId id, AgentId target, Role role) {
    Recruit recruit{id, role};
    if (const WorldSquad* unit = director_of(*state_).unit_of(id)) {
        recruit.health = unit->recruits[unit->index_of(id)].health;
    }
    return encircle({&recruit, 1}, target);
}

std::vector<AgentId> Squads::targets() const {
    std::vector<AgentId> ids;
    for (const auto& [target, unit] : director_of(*state_).units()) {
        if (DirectorContext{*state_}.alive(target)) {
            ids.push_back(target);
        }
    }
    return ids;
}

std::vector<AgentId> Squads::soldiers(AgentId target) const {
    std::vector<AgentId> ids;
    if (const WorldSquad* unit = director_of(*state_).unit_round(target)) {
        ids.resize(unit->recruits.size());
        std::ranges::transform(unit->recruits, ids.begin(), &Recruit::agent);
    }
    return ids;
}

bool Squads::may_fire(AgentId id) const {
    const FloatMode mode;
    const WorldSquad* const unit = director_of(*state_).unit_of(id);
    if (unit == nullptr) {
        return false;
    }
    const std::size_t index = unit->index_of(id);
    return index < unit->present().size() && unit->squad.members()[index].order.may_fire &&
           unit->order_now(DirectorContext{*state_}, index).may_fire;
}

Result<SoldierOrder> Squads::order(AgentId id) const {
    const FloatMode mode;
    return unit_of(*state_, id).map([&](const WorldSquad* unit) {
        return unit->order_now(DirectorContext{*state_}, unit->index_of(id));
    });
}

Result<> Squads::set_health(AgentId id, float health) {
    MUSTER_TRY(check_range("health", health, 0, 1));
    return unit_of(*state_, id).map([&](WorldSquad* unit) {
        unit->recruits[unit->index_of(id)].health = health;
    });
}

Result<SquadSettings> Squads::settings(AgentId target) const {
    return unit_round(*state_, target).map([](const WorldSquad* unit) {
        return unit->squad.settings();
    });
}

Result<> Squads::set_settings(AgentId target, const SquadSettings& settings) {
    MUSTER_TRY(validate(settings));
    return unit_round(*state_, target).map([&](WorldSquad* unit) {
        unit->squad.set_settings(settings);
    });
}

}  // namespace muster
