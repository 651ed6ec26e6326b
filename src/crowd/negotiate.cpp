#include <algorithm>

#include "crowd/contact.hpp"
#include "crowd/knob.hpp"
#include "crowd/rank.hpp"

namespace muster {

Proposal negotiate(const CrowdStep& step, std::size_t slot, Vec2 wish,
                   std::span<const Contact> contacts, std::vector<HalfPlane>& limits) {
    Bodies& b = step.bodies;
    const float max_speed = b.max_speed[slot];
    const float space = step.settings.personal_space * b.radius[slot];
    const float closing = 1 / std::max(step.settings.headway, 2 * step.dt);
    const std::int32_t own = b.own_rank[slot];
    const bool settled = b.standing[slot] == rank::settled;
    Proposal out{.velocity = {}, .push = {}, .rank = own};
    limits.clear();
    for (const Contact& c : contacts) {
        const bool overlaps = c.gap < -2e-4f;
        const float escape = -std::min(max_speed, (step.skin - c.gap) * 2 * closing + 0.2f * max_speed);
        if (c.slot == Contact::wall || b.has(c.slot, body_flag::fixed)) {
            limits.push_back({c.normal, overlaps ? escape : (c.gap - (settled ? 0 : KNOB(wallsp, 0.0f) * b.radius[slot])) * closing * KNOB(wallc, 1.5f), KNOB(wallw, 40.0f)});
            out.news |= c.slot == Contact::wall ? 0 : body_flag::met_settled;
            if (overlaps) {
                out.news |= body_flag::overlapped;
                out.rank = std::max(out.rank, rank::best_of(rank::evicted));
            }
        } else if (overlaps) {
            out.news |= b.has(c.slot, body_flag::external) ? 0 : body_flag::overlapped;
            limits.push_back({c.normal, escape, 4});
        }
    }
    const std::size_t firm = limits.size();
    Vec2 urgent;
    bool relayed = false;
    for (const Contact& c : contacts) {
        if (c.slot == Contact::wall || b.has(c.slot, body_flag::fixed) || c.gap < -2e-4f) {
            continue;
        }
        const bool they_settled = b.standing[c.slot] == rank::settled;
        out.news |= they_settled ? body_flag::met_settled : 0;
        const bool mates = b.stream[slot] != 0 && b.stream[slot] == b.stream[c.slot] && b.standing[slot] == b.standing[c.slot];
        const float ahead = dot(c.normal, b.intent(slot) + b.intent(c.slot));
        const std::int32_t theirs = b.own_rank[c.slot];
        const bool outranked = mates && !settled && std::abs(ahead) > KNOB(geomin, 0.0f) ? ahead > 0 : theirs > own || (theirs == own && b.index[c.slot] < b.index[slot]);
        const bool they_borrow = (b.rank[c.slot] & rank::loans) != rank::loans;
        const bool i_borrow = (b.rank[slot] & rank::loans) != rank::loans;
        const bool forces = they_borrow || i_borrow ? b.rank[c.slot] > b.rank[slot] : outranked;
        const float pushing = dot(b.push(c.slot), c.normal);
        const float leaving = std::max(0.0f, dot(b.velocity(c.slot), c.normal));
        const float room = (they_settled ? std::max(0.0f, c.gap - KNOB(sspace, 0.15f) * b.radius[slot]) : c.gap - (mates ? space : KNOB(ospace, 0.3f) * b.radius[slot])) * closing;
        if (outranked) {
            const float bound = room + (pushing < 0 && forces ? pushing * (mates ? KNOB(pushm, 1.0f) : KNOB(pushk, 1.0f)) : KNOB(follow, 0.9f) * leaving);
            limits.push_back({c.normal, bound, KNOB(hiw, 8.0f)});
            out.news |= dot(wish, c.normal) > bound ? body_flag::gave_way : 0;
        } else if (!mates && KNOB(loww, 0.0f) > 0) {
            limits.push_back({c.normal, std::max(room, 0.0f) + leaving + KNOB(lowp, 0.4f) * max_speed, KNOB(loww, 0.0f)});
        }
        if (forces && pushing < 0 && room + pushing < 0) {
            relayed = relayed || !outranked;
            if ((!mates || they_borrow) && (b.rank[c.slot] & rank::loans) != 0) {
                out.rank = std::max(out.rank, b.rank[c.slot] - 1);
                const Vec2 line = unit(b.push(c.slot));
                const float side = cross(line, c.normal) > 0 ? 1.0f : -1.0f;
                urgent += perp(line) * (side * (std::max(room, 0.0f) + pushing) * (they_borrow ? KNOB(baside, 0.1f) : settled ? KNOB(saside, 0.7f) : KNOB(aside, 0.1f)));
            }
        }
    }
    out.push = nearest_compromise(wish + urgent, limits);
    if (relayed) {
        limits.resize(firm);
        for (const Contact& c : contacts) {
            if (c.slot != Contact::wall && b.rank[c.slot] > b.rank[slot]) {
                const float pushing = dot(b.push(c.slot), c.normal);
                limits.push_back({c.normal, std::max(0.0f, c.gap - KNOB(rspace, 0.15f) * b.radius[slot]) * closing + (pushing < 0 ? pushing * KNOB(pushr, 1.0f) : std::max(0.0f, dot(b.velocity(c.slot), c.normal))), KNOB(relw, 8.0f)});
            }
        }
        out.news |= body_flag::gave_way;
        out.push = nearest_compromise(out.push, limits);
    }
    out.push = truncate(out.push, max_speed);
    if (dot(out.push, out.push) < 1e-4f * max_speed * max_speed && wish == Vec2{}) {
        out.push = {};
    }
    const float blend = step.dt / (step.dt + step.settings.smoothing * (out.rank != own ? KNOB(bsmooth, 1.0f) : 1.0f));
    const Vec2 velocity = b.velocity(slot);
    out.velocity = accelerate(step, slot, velocity + (out.push - velocity) * blend);
    if (out.push == Vec2{} && dot(out.velocity, out.velocity) < 1e-4f * max_speed * max_speed) {
        out.velocity = {};
    }
    // An agent that the game moves will not wait, so there is no easing out of its way.
    for (const Contact& c : contacts) {
        if (c.slot != Contact::wall && b.has(c.slot, body_flag::external)) {
            const float bound = (c.gap - space) / std::max(step.dt, 0.05f) + dot(b.velocity(c.slot), c.normal);
            out.velocity -= c.normal * std::max(0.0f, dot(out.velocity, c.normal) - std::max(bound, c.gap > 0 ? std::min(0.0f, dot(b.velocity(c.slot), c.normal)) : bound));
        }
    }
    out.velocity = truncate(out.velocity, max_speed);
    return out;
}

}  // namespace muster
