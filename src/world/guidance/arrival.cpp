// When an agent is near enough to its goal, and how it comes to rest among others.
#include <algorithm>

#include "core/random.hpp"
#include "world/guidance/agent_guide.hpp"

namespace muster {
namespace {

constexpr float widening = 0.1f;   // Of the accepted radius, for each second.
constexpr float tussle_cost = 3;   // A second of pushing counts as this many.
constexpr float walk_in = 7;       // Radii; farther from its spot, it may move others.
constexpr float walk_time = 4.5f;  // Seconds for which it may.
constexpr float rounding = 1.1f;   // The walk round a gathering, over the walk into it.
constexpr float rim = 0.75f;       // Radii between the outermost spots and a gathering's edge.
constexpr float stay = 1;          // Seconds more that it tries, on its way across a gathering.
constexpr float spare = 0.3f;      // The share of a gathering that is left for latecomers.

/// Fills the unit disc evenly, from x = 1 toward x = -1.
Vec2 spot_in_disc(std::uint32_t ticket, std::uint32_t tickets) {
    const float share =
        std::min(1.0f, (static_cast<float>(ticket) + 0.5f) / static_cast<float>(tickets));
    const float u = 1 - 2 * share * (1 - spare);
    // Within 0.04 of the chord that cuts that share off.
    const float depth = u * (pi / 4 + (1 - pi / 4) * u * u * u * u);
    const float across =
        static_cast<float>(static_cast<std::int32_t>(ticket * golden_turn)) * 0x1p-31f;
    return {depth, across * std::sqrt(std::max(0.0f, 1 - depth * depth))};
}

}  // namespace

/// Within this of its goal, one that has come to rest stays so.
float AgentGuide::content_radius() const {
    return crowd_radius_ > 0 ? near_radius() : at_the_point;
}

/// Within this of its goal it may come to rest, if others are in the way.
float AgentGuide::near_radius() const {
    return std::max(2.5f * radius_, crowd_radius_ + 0.25f * radius_);
}

bool AgentGuide::has_been_near() const {
    return order_.has(order_flag::reached) ||
           (order_.kind == OrderKind::go && crowd_radius_ == 0 && order_.best < near_radius());
}

float AgentGuide::rest() {
    const bool still = b_.velocity(slot_) == Vec2{} && b_.push(slot_) == Vec2{};
    const bool was_resting = order_.has(order_flag::resting);
    order_.set(order_flag::resting | order_flag::has_rested, true);
    // One that has its place forgets the trouble that it had getting there.
    if (length(order_.goal.ground - at_.ground) <= content_radius()) {
        order_.lingered = std::max(0.0f, order_.lingered - elapsed_);
    }
    order_.slow = order_.blocked = order_.deferring = b_.unease[slot_] = b_.oncoming[slot_] = 0;
    hold_velocity(b_, slot_, {});
    b_.standing[slot_] = rank::settled;
    if (b_.has(slot_, body_flag::asleep) ||
        (still && was_resting && !heard(body_flag::overlapped))) {
        b_.halt(slot_);
        b_.set(slot_, body_flag::asleep, true);
        b_.rank[slot_] = b_.own_rank[slot_] =
            std::min(b_.own_rank[slot_], rank::best_of(rank::settled));
        return staggered(3);
    }
    return staggered(0.25f);
}

/// One that was stopped, or was put on another or in a wall, belongs where it comes to rest.
float AgentGuide::drift() {
    order_.goal = at_;
    order_.set(order_flag::wants_no_route, order_.has_any_route());
    b_.beyond[slot_] = 0;
    const float wait = rest();
    order_.set(order_flag::adrift, !b_.has(slot_, body_flag::asleep));
    return wait;
}

/// It has one try at its spot in a gathering. After that it makes for the middle, so all can
/// settle.
bool AgentGuide::is_bound_for_its_spot() const {
    return crowd_radius_ > 0 && !order_.has(order_flag::has_rested) && order_.lingered < walk_time;
}

void AgentGuide::gather(Place centre, float left) {
    const Vec2 inward = unit(centre.ground - at_.ground, {1, 0});
    if (order_.approach == Approach{}) {
        order_.approach = {static_cast<std::int8_t>(inward.x * approach_one),
                           static_cast<std::int8_t>(inward.y * approach_one)};
        order_.ticket = gathering_->next_ticket();
        order_.set(order_flag::has_approached, true);
    }
    const Vec2 drift = gathering_->drift();
    if (is_bound_for_its_spot()) {
        Place past = centre;
        const Vec2 spot = spot_in_disc(order_.ticket, gathering_->tickets());
        past.ground +=
            (drift * spot.x + perp(drift) * spot.y) * std::max(0.0f, crowd_radius_ - rim * radius_);
        if (state_.navigator->is_direct(at_, past, b_.walker(slot_))) {
            b_.set_aim(slot_, past.ground);
        }
    }
    if (left > accepted_radius() && heard(body_flag::met_settled) &&
        order_.lingered < lingering_allowed / 2) {
        const Vec2 round = perp(inward) * (cross(inward, drift) > 0 ? rounding : -rounding);
        b_.nudge_x[slot_] = round.x;
        b_.nudge_y[slot_] = round.y;
    }
}

/// A goal may be too full to get near. The longer that goes on, the farther off will do.
float AgentGuide::accepted_radius() const {
    return near_radius() * (1 + widening * std::max(0.0f, order_.lingered - lingering_allowed));
}

/// The standing of one that is not at rest, and is near its goal or has been.
std::int32_t AgentGuide::standing_near_goal(float left, std::int32_t under_way) {
    if (left >= accepted_radius()) {
        const bool held_up = order_.stalled > settling_time + 4 * step_.settings.patience &&
                             left > 4 * accepted_radius();
        return held_up ? under_way : rank::returning;
    }
    // A second try at a spot of one's own may need a neighbour to shift.
    const bool insists = order_.retries > 0 && order_.retries < most_retries &&
                         left > 0.2f * radius_ && !is_resigned();
    // So may the walk across a gathering, or its near side would fill first.
    const bool crosses = is_bound_for_its_spot() && !b_.has(slot_, body_flag::driven) &&
                         length(b_.aim(slot_) - at_.ground) > walk_in * radius_;
    order_.lingered += crosses ? elapsed_ : 0;
    return insists || crosses ? rank::deferring : rank::settled;
}

bool AgentGuide::is_taken(Vec2 spot) const {
    return step_.grid.any_near(b_, spot, 1.2f * radius_,
                               [&](std::uint32_t other) { return other != slot_; });
}

/// One that rests short of its spot has another go now and then, and after that only if there is
/// room.
bool AgentGuide::tries_again(Vec2 spot) {
    const bool asleep = b_.has(slot_, body_flag::asleep);
    const Vec2 next = b_.has(slot_, body_flag::crowded_out)
                          ? at_.ground + truncate(spot - at_.ground, 2 * radius_)
                          : spot;
    const bool tries = (order_.retries < (asleep ? most_retries : 2) && !is_resigned()) ||
                       (asleep && !is_taken(next));
    order_.retries =
        tries ? std::min<std::uint8_t>(order_.retries + 1, most_retries) : order_.retries;
    return tries;
}

/// Counts the time that it spends kept from its goal by those who stand there.
void AgentGuide::linger(const Guidance& way, float left) {
    // A stranger who stands in the way does not make a shared goal full.
    if (!heard(crowd_radius_ > 0 ? body_flag::met_fellow : body_flag::met_settled)) {
        return;
    }
    if (left < 4 * accepted_radius() && order_.stalled > 1) {
        // Two whose own spots overlap would push each other off them for ever.
        const bool tussles =
            crowd_radius_ == 0 && !order_.has(order_flag::resting) && !is_resigned();
        order_.lingered += elapsed_ * (left > near_radius() ? 1 : tussles ? tussle_cost : 0);
    }
    // Behind one that has given up on getting nearer, there is no point in lingering.
    if (order_.slow > settling_time && heard(body_flag::met_crowded_out) &&
        way.kind == Guidance::Kind::end && left > accepted_radius() &&
        (order_.stalled > 1 || order_.has(order_flag::reached))) {
        order_.lingered = lingering_allowed + ((left + 2 * radius_) / near_radius() - 1) / widening;
    }
}

/// For one that is within its accepted radius.
bool AgentGuide::is_done(Vec2 aim, float left) {
    const bool crowded = heard(body_flag::met_settled);
    const bool crossing = crowd_radius_ > 0 && b_.standing[slot_] == rank::deferring;
    if (crowded && order_.slow > settling_time + (crossing ? stay : 0)) {
        return true;
    }
    if (order_.has(order_flag::resting)) {
        return left <= content_radius() || !tries_again(aim);
    }
    const bool on_its_spot =
        left <= on_the_point ||
        (crowd_radius_ > 0 && length(b_.aim(slot_) - at_.ground) < at_the_point);
    return on_its_spot || (crowded && is_resigned() && is_taken(aim));
}

bool AgentGuide::comes_to_rest(const Guidance& way, float left) {
    linger(way, left);
    const bool near = left < accepted_radius();
    const bool rests = near && is_done(way.aim.ground, left);
    b_.set(slot_, body_flag::crowded_out, near && left > near_radius());
    if (rests || left <= content_radius()) {
        order_.set(order_flag::reached, !way.partial);
        report(way.partial ? Status::unreachable : Status::arrived);
    } else {
        watch_progress(way);
    }
    order_.set(order_flag::resting, rests && order_.has(order_flag::resting));
    // A route that ends short is kept, to learn when an edit opens the rest of the way.
    if (rests && !way.partial && length(order_.goal.ground - at_.ground) <= content_radius()) {
        order_.set(order_flag::wants_no_route, order_.has_any_route());
    }
    return rests;
}

}  // namespace muster
