#include "world/directors/evasion_director.hpp"

#include <algorithm>
#include <limits>

#include "core/bytes.hpp"
#include "core/check.hpp"

namespace muster {
namespace {

constexpr std::size_t heeded = 32;  // An evader heeds this many of a group, nearest first.
constexpr std::size_t piece = 128;  // Evaders in one job.

Threat as_threat(const Agent& agent) {
    return {agent.position, agent.velocity, agent.max_speed};
}

template <class T>
void assign_distinct(std::vector<T>& to, const std::vector<T>& values) {
    to = values;
    std::ranges::sort(to);
    to.erase(std::unique(to.begin(), to.end()), to.end());
}

void durable_fields(auto& io, auto& order, const EvasionSettings* previous) {
    io.array(order.threats.groups);
    io.array(order.threats.agents);
    io.settings(order.settings, previous);
}

void draw_flight(Vec2 at, const Evasion& evasion, float alert_radius, DrawList& list) {
    constexpr float size = 2.5f;  // Metres for a vector of length 1.
    const EscapeTerms& terms = evasion.terms;
    const auto arrow = [&](Vec2 vector, Colour colour) {
        list.push_back({Shape::Kind::arrow, colour, at, at + vector * size});
    };
    list.push_back({.kind = Shape::Kind::circle,
                    .colour = {120, 120, 120, 90},
                    .a = at,
                    .radius = alert_radius});
    if (terms.weight > 0) {
        list.push_back(
            {Shape::Kind::line, {120, 120, 120}, at - terms.axis * size, at + terms.axis * size});
        arrow(terms.radial / terms.weight, palette(3));
        arrow(terms.lateral / terms.weight, palette(4));
        arrow(terms.escape, palette(2));
    }
    if (evasion.fleeing) {
        arrow(unit(evasion.velocity), {30, 30, 30});
    }
}

}  // namespace

void EvasionDirector::give_order(AgentId id, const ThreatList& threats,
                                 const EvasionSettings& settings) {
    const auto [entry, is_new] = orders_.try_emplace(id);
    Order& order = entry->second;
    // Counted in before out, so that a group that is still feared keeps its index.
    const std::vector<Group> before = order.threats.groups;
    assign_distinct(order.threats.groups, threats.groups);
    assign_distinct(order.threats.agents, threats.agents);
    order.settings = settings;
    for (const Group group : order.threats.groups) {
        ++threat_groups_[group].evaders;
    }
    stop_fearing(before);
    if (is_new) {
        listed_.clear();
    }
}

void EvasionDirector::stop_fearing(std::span<const Group> groups) {
    for (const Group group : groups) {
        if (--threat_groups_[group].evaders == 0) {
            threat_groups_.erase(group);
        }
    }
}

void EvasionDirector::release(AgentId id) {
    const auto order = orders_.extract(id);
    if (order.empty()) {
        return;
    }
    stop_fearing(order.mapped().threats.groups);
    listed_.clear();
}

Result<EvasionDirector::Order*> EvasionDirector::find(DirectorContext context, AgentId id) {
    MUSTER_TRY(context.check_alive(id));
    if (const auto found = orders_.find(id); found != orders_.end()) {
        return &found->second;
    }
    return fail(ErrorCode::invalid_argument,
                "agent " + std::to_string(id.index) + " has no order to evade");
}

std::vector<AgentId> EvasionDirector::agents() const {
    std::vector<AgentId> ids(orders_.size());
    std::ranges::transform(orders_, ids.begin(), [](const auto& entry) { return entry.first; });
    return ids;
}

void EvasionDirector::decide(DirectorContext context, float dt) {
    if (orders_.empty()) {
        return;
    }
    if (listed_.empty()) {
        for (auto& [id, order] : orders_) {
            listed_.emplace_back(id, &order);
        }
        scratch_.resize((listed_.size() + piece - 1) / piece);
    }
    survey(context);
    context.jobs().run_ranges(listed_.size(), piece, [&](std::size_t begin, std::size_t end) {
        for (const auto& [id, order] : std::span(listed_).subspan(begin, end - begin)) {
            if (context.present(id)) {
                decide_for(context, id, *order, scratch_[begin / piece], dt);
            }
        }
    });
    for (const auto& [id, order] : listed_) {
        context.drive(id, order->flight.last().velocity);
        context.face(id, order->flight.last().facing);
    }
}

void EvasionDirector::survey(DirectorContext context) {
    for (auto& [group, feared] : threat_groups_) {
        feared.threats.clear();
        feared.points.clear();
        for (const AgentId id : context.members(group)) {
            feared.threats.push_back(as_threat(context.agent(id)));
            feared.points.push_back(feared.threats.back().position.ground);
        }
        feared.index.build(feared.points);  // An agent's position is always a valid point.
    }
}

void EvasionDirector::decide_for(DirectorContext context, AgentId id, Order& order,
                                 Scratch& scratch, float dt) const {
    const Agent self = context.agent(id);
    const Prey prey{self.position, self.facing, self.radius, self.max_speed};
    const auto heed = [&](AgentId other, const Threat& threat) {
        if (other != id && evasion::alarms(threat, prey, context.level_of(id), order.settings)) {
            scratch.threats.push_back(threat);
        }
    };
    const std::vector<Group>& groups = order.threats.groups;
    scratch.threats.clear();
    scratch.threats.reserve(heeded);
    scratch.nearby.reserve(heeded);
    for (const Group group : groups) {
        const ThreatGroup& feared = threat_groups_.find(group)->second;
        feared.index.nearest(xyz(self.position.ground), order.settings.alert_radius, heeded,
                             scratch.nearby);
        const auto members = context.members(group);
        for (const Nearby& near : scratch.nearby) {
            heed(members[near.index], feared.threats[near.index]);
        }
    }
    for (const AgentId other : order.threats.agents) {
        if (context.present(other)) {
            if (const Agent agent = context.agent(other);
                !std::ranges::binary_search(groups, agent.group)) {
                heed(other, as_threat(agent));
            }
        }
    }
    order.flight.update({prey, scratch.threats, context.level_of(id), order.settings}, dt);
}

void EvasionDirector::draw(DirectorContext context, DrawList& list,
                           const DrawOptions& options) const {
    if ((options.layers & draw_layer::escape) == 0) {
        return;
    }
    for (const auto& [id, order] : orders_) {
        if (context.present(id)) {
            draw_flight(context.agent(id).position.ground, order.flight.last(),
                        order.settings.alert_radius, list);
        }
    }
}

void EvasionDirector::save_durable(ByteWriter& out) const {
    const EvasionSettings* previous = nullptr;
    out.count(orders_.size());
    for (const auto& [id, order] : orders_) {
        out(id);
        durable_fields(out, order, std::exchange(previous, &order.settings));
    }
}

void EvasionDirector::save_transient(ByteWriter& out) const {
    for (const auto& [id, order] : orders_) {
        evasion::Flight::fields(out, order.flight);
    }
}

void EvasionDirector::load_durable(ByteReader& in, DirectorContext context,
                                   const Director& /*old*/) {
    const EvasionSettings* previous = nullptr;
    for (auto left = in.read_count(sizeof(AgentId)); left > 0; --left) {
        const auto id = in.read<AgentId>();
        Order order;
        durable_fields(in, order, previous);
        if (!in.require(context.obeys(id, DirectorKind::evasion) && !orders_.contains(id),
                        "an evader is not among the agents")) {
            return;
        }
        give_order(id, order.threats, order.settings);
        previous = &orders_[id].settings;
    }
}

void EvasionDirector::load_transient(ByteReader& in, DirectorContext /*context*/) {
    for (auto& [id, order] : orders_) {
        evasion::Flight::fields(in, order.flight);
    }
}

std::unique_ptr<Director> make_evasion_director() {
    return std::make_unique<EvasionDirector>();
}

}  // namespace muster
