#include <algorithm>
#include <atomic>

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
    Proposal out{.velocity = {}, .push = {}, .rank = b.next_rank[slot]};
    Vec2 urgent;
    limits.clear();
    for (const Contact& c : contacts) {
        const bool overlaps = c.gap < -2e-4f;
        const float escape = -std::min(max_speed, (step.skin - c.gap) * 2 * closing + 0.2f * max_speed);
        if (c.slot == Contact::wall || b.has(c.slot, body_flag::fixed)) {
            limits.push_back({c.normal, overlaps ? escape : c.gap * closing * KNOB(wallc, 1.5f), KNOB(wallw, 40.0f)});
            out.news |= c.slot == Contact::wall ? 0 : body_flag::met_settled;
            if (overlaps) {
                out.news |= body_flag::overlapped;
                out.rank = std::max(out.rank, rank::best_of(rank::evicted));
            }
            continue;
        }
        const std::int32_t theirs = b.rank[c.slot];
        if (rank::standing_of(theirs) == rank::settled || b.standing[c.slot] == rank::settled) {
            out.news |= body_flag::met_settled;
        }
        if (overlaps) {
            out.news |= b.has(c.slot, body_flag::external) ? 0 : body_flag::overlapped;
            limits.push_back({c.normal, escape, 4});
            continue;
        }
        const bool outranked = theirs > b.rank[slot] || (theirs == b.rank[slot] && b.index[c.slot] < b.index[slot]);
        const float pushing = dot(b.push(c.slot), c.normal);
        const float leaving = std::max(0.0f, dot(b.velocity(c.slot), c.normal));
        const float room = std::max(0.0f, c.gap - space) * closing;
        if (!outranked) {
            if (KNOB(loww, 0.0f) > 0) limits.push_back({c.normal, room + leaving + KNOB(lowp, 0.4f) * max_speed, KNOB(loww, 0.0f)});
            continue;
        }
        const float bound = room + (pushing < 0 ? pushing * KNOB(pushk, 1.0f) : KNOB(follow, 0.6f) * leaving);
        limits.push_back({c.normal, bound, KNOB(hiw, 8.0f)});
        if (dot(wish, c.normal) > bound) {
            out.news |= body_flag::gave_way;
        }
        if (pushing < 0 && bound < KNOB(lend, 0.0f) * max_speed && (theirs & rank::loans) != 0) {
            out.rank = std::max(out.rank, theirs - 1);
        }
        if (bound < 0) {
            // Step out of the pusher's line, and not just along it.
            const Vec2 line = unit(b.push(c.slot));
            const float side = cross(line, c.normal) > KNOB(abias, 0.0f) ? 1.0f : -1.0f;
            urgent += perp(line) * (side * bound * KNOB(aside, 0.5f));
        }
    }
    out.push = truncate(nearest_compromise(wish + urgent, limits), max_speed);
    if (dot(out.push, out.push) < 1e-4f * max_speed * max_speed && wish == Vec2{}) {
        out.push = {};
    }
    const float blend = step.dt / (step.dt + step.settings.smoothing);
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
