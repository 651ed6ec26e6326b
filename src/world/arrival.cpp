// When an agent is near enough to its goal, and how it comes to rest among others.
#include <algorithm>

#include "world/thought.hpp"

namespace muster {
namespace {

constexpr float far_side = 0.75f;      // Of a gathering's radius.
constexpr float rounding = 1.4f;       // The walk round a gathering, over the walk into it.
constexpr float at_the_point = 0.05f;  // Metres; it has arrived.

}  // namespace

/// Within this of its goal, one that has come to rest stays so.
float Thought::content_radius() const {
    return crowd_radius_ > 0 ? near_radius() : at_the_point;
}

/// Within this of its goal it may come to rest, if others are in the way.
float Thought::near_radius() const {
    return std::max(2.5f * radius_, crowd_radius_ + 0.25f * radius_);
}

float Thought::rest() {
    const bool still = b_.velocity(slot_) == Vec2{} && b_.push(slot_) == Vec2{};
    const bool was_resting = mind_.has(mind_flag::resting);
    mind_.set(mind_flag::resting, true);
    mind_.slow = mind_.blocked = mind_.deferring = b_.unease[slot_] = b_.oncoming[slot_] = 0;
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
float Thought::drift() {
    mind_.goal = at_;
    mind_.set(mind_flag::wants_no_route, mind_.route != no_route);
    b_.beyond[slot_] = 0;
    const float wait = rest();
    mind_.set(mind_flag::adrift, !b_.has(slot_, body_flag::asleep));
    return wait;
}

void Thought::gather(Place centre, float left) {
    const Vec2 inward = unit(centre.ground - at_.ground, {1, 0});
    if (mind_.approach == Approach{}) {
        mind_.approach = {static_cast<std::int16_t>(inward.x * approach_one),
                          static_cast<std::int16_t>(inward.y * approach_one)};
        mind_.set(mind_flag::has_approached, true);
    }
    const Vec2 drift = gathering_->drift();
    Place past = centre;
    past.ground += drift * (far_side * std::max(0.0f, crowd_radius_ - 2 * radius_));
    if (state_.navigator->is_direct(at_, past, b_.walker(slot_))) {
        b_.set_aim(slot_, past.ground);
    }
    if (left > accepted_radius() && heard(body_flag::met_settled) &&
        mind_.lingered < lingering_allowed / 2) {
        const Vec2 round = perp(inward) * (cross(inward, drift) > 0 ? rounding : -rounding);
        b_.nudge_x[slot_] = round.x;
        b_.nudge_y[slot_] = round.y;
    }
}

/// A goal may be too full to get near. The longer that goes on, the farther off will do.
float Thought::accepted_radius() const {
    return near_radius() * (1 + 0.1f * std::max(0.0f, mind_.lingered - lingering_allowed));
}

bool Thought::is_taken(Vec2 spot) const {
    bool taken = false;
    for (const Tier& tier : step_.grid.used_tiers()) {
        step_.grid.for_each_near(tier, spot, radius_, [&](std::uint32_t other) {
            taken = taken || (other != slot_ && length(b_.position(other) - spot) <
                                                    1.2f * radius_ + b_.radius[other]);
        });
    }
    return taken;
}

/// One that rests short of its spot has another go now and then, until it is plainly taken.
bool Thought::tries_again(Vec2 spot) {
    const bool tries = b_.has(slot_, body_flag::asleep)
                           ? mind_.retries < most_retries || !is_taken(spot)
                           : mind_.retries < 2;
    mind_.retries = tries ? std::min<std::uint8_t>(mind_.retries + 1, most_retries) : mind_.retries;
    return tries;
}

bool Thought::comes_to_rest(const Guidance& way, float left) {
    const bool crowded = heard(body_flag::met_settled);
    const bool held_off = crowded && mind_.slow > settling_time;
    if (crowded && left > near_radius() && left < 4 * accepted_radius() && mind_.stalled > 1) {
        mind_.lingered += elapsed_;
    }
    // Behind one that has given up on getting nearer, there is no point in lingering.
    if (held_off && heard(body_flag::met_crowded_out) && way.kind == Guidance::Kind::end &&
        left > accepted_radius() && (mind_.stalled > 1 || mind_.has(mind_flag::reached))) {
        mind_.lingered = lingering_allowed + (left + 2 * radius_) / near_radius() * 10 - 10;
    }
    const bool was_resting = mind_.has(mind_flag::resting);
    const bool near = left < accepted_radius();
    const bool rests = (was_resting ? left <= content_radius()
                                    : left <= on_the_point ||
                                          (near && crowd_radius_ > 0 &&
                                           length(b_.aim(slot_) - at_.ground) < at_the_point)) ||
                       (near && held_off) ||
                       (near && was_resting &&
                        (mind_.lingered > lingering_allowed || !tries_again(way.aim.ground)));
    b_.set(slot_, body_flag::crowded_out, near && left > near_radius());
    if (rests || left <= content_radius()) {
        mind_.set(mind_flag::reached, !way.partial);
        report(way.partial ? Status::unreachable : Status::arrived);
    } else {
        watch_progress(way);
    }
    mind_.set(mind_flag::resting, rests && was_resting);
    // A route that ends short is kept, to learn when an edit opens the rest of the way.
    if (rests && !way.partial && length(mind_.goal.ground - at_.ground) <= content_radius()) {
        mind_.set(mind_flag::wants_no_route, mind_.route != no_route);
    }
    return rests;
}

}  // namespace muster
