// Who gives way to whom. Each pair has one that yields and one that does not, so a queue has no
// feedback in it, and stands still where mutual pushes would make it vibrate.
#include <algorithm>

#include "crowd/contact.hpp"
#include "crowd/rank.hpp"

namespace muster {
namespace {

constexpr float wall_haste = 1.3f;  // Walls may be neared this much faster than agents.
constexpr float same_corner = 4;    // Radii; aims this near each other are at one corner.
constexpr float same_way = 0.5f;    // The cosine from which two headings are alike.
constexpr float abreast = 0.1f;     // Side by side, rank decides: or a ring could wait for itself.
constexpr float standing_space = 0.07f;  // Radii.
constexpr float stranger_space = 2;      // Times the personal space.
constexpr float jam_space = 0.5f;        // Radii added at full unease, so that a jam loosens.
constexpr float jam_unease = 0.3f;       // The unease from which anyone may pass a push on.
constexpr float mate_push = 0.95f;       // How much of a mate's push is made way for.
constexpr float stranger_push = 1.1f;    // And of anyone else's.
constexpr float yield_weight = 10;
constexpr float bystander_aside = 1.6f;  // The step aside, over the step back.
constexpr float traveller_aside = 0.2f;
constexpr float relay_space = 0.12f;   // Radii.
constexpr float relayed_push = 0.95f;  // Under 1, so that a push dies away.
constexpr float relay_weight = 9;
constexpr float pushed_smoothing = 0.8f;    // Of the usual.
constexpr float overlap_tolerance = 2e-4f;  // Metres.
constexpr float firm_weight = 40;           // Of walls and immovable agents.
constexpr float overlap_weight = 4;
// Borrowed, as if from the wall, so that the push is passed on.
constexpr std::int32_t eviction_rank = rank::best_of(rank::evicted) - 1;

bool is_borrowed(std::int32_t rank) {
    return (rank & rank::loans) != rank::loans;
}

class Negotiation {
public:
    Negotiation(const CrowdStep& step, std::size_t slot, std::vector<HalfPlane>& limits)
        : step_(step),
          b_(step.bodies),
          slot_(slot),
          limits_(limits),
          radius_(b_.radius[slot]),
          max_speed_(b_.max_speed[slot]),
          closing_(step.closing_rate),
          out_{.velocity = {}, .push = {}, .rank = b_.own_rank[slot]} {}

    Proposal run(Vec2 wish, std::span<const Contact> contacts) {
        limits_.clear();
        for (const Contact& contact : contacts) {
            if (!add_firm_limit(contact)) {
                meet(contact, wish);
            }
        }
        out_.push = nearest_compromise(wish + aside_, limits_);
        if (relaying_) {
            relay(contacts);
        }
        out_.push = truncate(out_.push, max_speed_);
        if (wish == Vec2{} && is_negligible(out_.push)) {
            out_.push = {};
        }
        ease_in();
        if (near_external_) [[unlikely]] {
            dodge_externals(contacts);
        }
        out_.velocity = truncate(out_.velocity, max_speed_);
        return out_;
    }

private:
    [[nodiscard]] bool is_negligible(Vec2 velocity) const {
        return dot(velocity, velocity) < 1e-4f * max_speed_ * max_speed_;
    }

    /// Walls, immovable agents and overlaps: there is nothing to discuss. False for the others.
    bool add_firm_limit(const Contact& c) {
        const bool overlaps = c.gap < (c.slot == Contact::wall ? -overlap_tolerance : 0);
        const bool rigid = c.slot == Contact::wall || b_.has(c.slot, body_flag::fixed);
        const bool external = !rigid && b_.has(c.slot, body_flag::external);
        near_external_ = near_external_ || external;
        out_.news |= rigid && c.slot != Contact::wall ? body_flag::met_settled : 0;
        if (overlaps) {
            out_.news |= external ? 0 : body_flag::overlapped;
            out_.rank = rigid ? std::max(out_.rank, eviction_rank) : out_.rank;
            const float escape = std::min(max_speed_, 0.3f * max_speed_ - 2 * c.gap * closing_);
            limits_.push_back({c.normal, -escape, rigid ? firm_weight : overlap_weight});
        } else if (rigid) {
            limits_.push_back({c.normal, c.gap * closing_ * wall_haste, firm_weight});
        }
        return overlaps || rigid;
    }

    /// Of one standing, and bound the same way or for the same corner.
    [[nodiscard]] bool is_mate(const Contact& c) const {
        if (b_.standing[slot_] != b_.standing[c.slot]) {
            return false;
        }
        if (b_.stream[slot_] == b_.stream[c.slot] && b_.stream[slot_] != 0) {
            return true;
        }
        const Vec2 apart = b_.aim(slot_) - b_.aim(c.slot);
        const float near = same_corner * radius_pair(c);
        const bool cornering =
            ((b_.flags[slot_] | b_.flags[c.slot]) & (body_flag::stopping | body_flag::driven)) == 0;
        return b_.standing[slot_] != rank::settled &&
               (dot(b_.intent(slot_), b_.intent(c.slot)) > same_way ||
                (cornering && dot(apart, apart) < near * near));
    }

    [[nodiscard]] float radius_pair(const Contact& c) const {
        return (radius_ + b_.radius[c.slot]) / 2;
    }

    /// Among mates on the move the one in front goes first, and otherwise the higher rank.
    [[nodiscard]] bool goes_first(const Contact& c, bool mate) const {
        const float ahead = dot(c.normal, b_.intent(slot_) + b_.intent(c.slot));
        if (mate && b_.standing[slot_] != rank::settled && std::abs(ahead) > abreast) {
            return ahead > 0;
        }
        const std::int32_t mine = b_.own_rank[slot_];
        const std::int32_t theirs = b_.own_rank[c.slot];
        return theirs > mine || (theirs == mine && b_.index[c.slot] < b_.index[slot_]);
    }

    /// The speed at which the agent may close in on a neighbour that stands still.
    [[nodiscard]] float room_toward(const Contact& c, bool mate) const {
        // Those at or near their places may have to stand closer than travellers would.
        if (b_.standing[c.slot] == rank::settled ||
            (b_.standing[c.slot] <= rank::returning && b_.standing[slot_] <= rank::returning)) {
            return std::max(0.0f, c.gap - standing_space * radius_) * closing_;
        }
        const float space = step_.settings.personal_space * (mate ? 1 : stranger_space) +
                            jam_space * b_.unease[slot_];
        return (c.gap - space * radius_) * closing_;
    }

    void meet(const Contact& c, Vec2 wish) {
        out_.news |= b_.standing[c.slot] == rank::settled ? body_flag::met_settled : 0;
        out_.news |= b_.has(c.slot, body_flag::crowded_out) ? body_flag::met_crowded_out : 0;
        const bool mate = is_mate(c);
        const bool first = goes_first(c, mate);
        const std::int32_t mine = b_.rank[slot_];
        const std::int32_t theirs = b_.rank[c.slot];
        // A bystander that is being shoved does not shove a traveller, short of a jam.
        const bool bystander = b_.standing[c.slot] <= rank::returning &&
                               b_.standing[slot_] > rank::returning &&
                               b_.unease[slot_] < jam_unease;
        const bool may_push = first ? !(is_borrowed(mine) && mine > theirs)
                                    : is_borrowed(theirs) && theirs > mine && !bystander;
        if (!first && !may_push) {
            return;
        }
        const float push = may_push ? std::min(0.0f, dot(b_.push(c.slot), c.normal)) : 0;
        const float room = room_toward(c, mate);
        if (first) {
            const float leaving = std::max(0.0f, dot(b_.velocity(c.slot), c.normal));
            const float bound =
                room + (push < 0 ? push * (mate ? mate_push : stranger_push) : leaving);
            limits_.push_back({c.normal, bound, yield_weight});
            out_.news |= dot(wish, c.normal) > bound ? body_flag::gave_way : 0;
        }
        if (push < 0 && room + push < 0) {
            relaying_ = relaying_ || !first;
            if ((!mate || is_borrowed(theirs)) && (theirs & rank::loans) != 0) {
                out_.rank = std::max(out_.rank, theirs - 1);
                out_.news |= rank::standing_of(theirs) > rank::returning ? body_flag::shoved : 0;
                step_aside(c, std::max(room, 0.0f) + push);
            }
        }
    }

    /// Out of the pusher's line, and not just along it.
    void step_aside(const Contact& c, float retreat) {
        const Vec2 line = unit(b_.push(c.slot));
        const bool idle = b_.standing[slot_] <= rank::returning && !is_borrowed(b_.rank[c.slot]);
        aside_ += perp(line) * ((cross(line, c.normal) > 0 ? retreat : -retreat) *
                                (idle ? bystander_aside : traveller_aside));
    }

    /// Makes way for one that is itself being pushed. This comes after the agent's own manners, so
    /// that it passes the push on and does not use the borrowed rank for its own ends.
    void relay(std::span<const Contact> contacts) {
        limits_.clear();
        for (const Contact& c : contacts) {
            if (!add_firm_limit(c) && b_.rank[c.slot] > b_.rank[slot_]) {
                const float push = dot(b_.push(c.slot), c.normal);
                const float room = std::max(0.0f, c.gap - relay_space * radius_) * closing_;
                const float leaving = std::max(0.0f, dot(b_.velocity(c.slot), c.normal));
                limits_.push_back(
                    {c.normal, room + (push < 0 ? push * relayed_push : leaving), relay_weight});
            }
        }
        out_.news |= body_flag::gave_way;
        out_.push = nearest_compromise(out_.push, limits_);
    }

    void ease_in() {
        const Vec2 velocity = b_.velocity(slot_);
        const bool pushed = is_borrowed(out_.rank);
        const float blend =
            pushed ? step_.dt / (step_.dt + pushed_smoothing * step_.settings.smoothing)
                   : step_.blend;
        out_.velocity =
            velocity + truncate((out_.push - velocity) * blend, b_.max_accel[slot_] * step_.dt);
        if (out_.push == Vec2{} && is_negligible(out_.velocity)) {
            out_.velocity = {};
        }
    }

    /// An agent that the game moves will not wait, so there is no easing out of its way.
    void dodge_externals(std::span<const Contact> contacts) {
        for (const Contact& c : contacts) {
            if (c.slot != Contact::wall && b_.has(c.slot, body_flag::external)) {
                const float bound =
                    (c.gap - 0.5f * radius_) * closing_ + dot(b_.velocity(c.slot), c.normal);
                if (b_.velocity(c.slot) != Vec2{}) {
                    out_.velocity -=
                        c.normal * std::max(0.0f, dot(out_.velocity, c.normal) - bound);
                }
            }
        }
    }

    const CrowdStep& step_;
    const Bodies& b_;
    std::size_t slot_;
    std::vector<HalfPlane>& limits_;
    float radius_;
    float max_speed_;
    float closing_;
    Proposal out_;
    Vec2 aside_;
    bool relaying_ = false;
    bool near_external_ = false;
};

}  // namespace

Proposal negotiate(const CrowdStep& step, std::size_t slot, Vec2 wish,
                   std::span<const Contact> contacts, std::vector<HalfPlane>& limits) {
    return Negotiation(step, slot, limits).run(wish, contacts);
}

}  // namespace muster
