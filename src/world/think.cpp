// The guide stage for one agent: where to aim, whether it is there, and whether it is getting on.
#include <algorithm>

#include "crowd/rank.hpp"
#include "crowd/way_round.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

constexpr float traffic_wait = 1.5f;     // Seconds.
constexpr float jostled_speed = 0.3f;    // Of max_speed.
constexpr float far_side = 0.75f;        // Of a gathering's radius.
constexpr float rounding = 1.4f;         // The walk round a gathering, over the walk into it.
constexpr float unease_rise = 0.3f;      // A second.
constexpr float unease_fall = 0.5f;      // A second.
constexpr float hindered_speed = 0.7f;   // Of the wished speed.
constexpr float on_the_point = 0.004f;   // Metres; it stops trying.
constexpr float at_the_point = 0.05f;    // Metres; it has arrived.
constexpr float settling_time = 0.4f;    // Seconds without progress.
constexpr float lingering_allowed = 12;  // Seconds before a full goal is given up on.
constexpr std::uint8_t most_retries = 6;
constexpr float driven_remaining = 20;  // Metres; ranks an agent that has no goal.

class Thought {
public:
    Thought(WorldState& state, const CrowdStep& step, std::size_t slot)
        : state_(state),
          step_(step),
          b_(state.bodies),
          slot_(slot),
          mind_(state.mind_at(slot)),
          at_(b_.place(slot)),
          radius_(b_.radius[slot]),
          news_(b_.flags[slot] & body_flag::news) {
        const auto now = static_cast<std::uint32_t>(state.clock);
        elapsed_ = static_cast<float>(now - std::exchange(mind_.thought_at, now)) * 1e-6f;
        b_.set(slot, body_flag::news, false);
        if (const Gatherings::Seat seat = state.seats[b_.index[slot]];
            seat != nullptr && seat->second.count > 1) {
            crowd_radius_ = seat->second.radius();
            gathering_ = &seat->second;
        }
    }

    /// Returns the seconds until the next thought.
    float run() {
        if (mind_.order == Order::drive) {
            mind_.set(mind_flag::wants_no_route, mind_.route != no_route);
            b_.beyond[slot_] = driven_remaining;
            b_.oncoming[slot_] = 0;
            b_.set(slot_, body_flag::streaming | body_flag::in_column, false);
            watch_for_deadlock();
            take_standing(rank::under_way + mind_.priority);
            return staggered(0.4f);
        }
        if (mind_.order != Order::track) {
            b_.nudge_x[slot_] = b_.nudge_y[slot_] = 0;
        }
        if (mind_.order == Order::hold &&
            (heard(body_flag::overlapped) || mind_.has(mind_flag::adrift))) {
            return drift();
        }
        // One that has made way waits for the traffic to pass before it goes back.
        if (mind_.has(mind_flag::reached) && crowd_radius_ == 0) {
            mind_.waiting =
                heard(body_flag::shoved) ? traffic_wait : std::max(0.0f, mind_.waiting - elapsed_);
            if (mind_.waiting > 0) {
                mind_.retries = 0;
                hold_velocity(b_, slot_, {});
                b_.standing[slot_] = rank::settled;
                return staggered(0.2f);
            }
        }
        // A gathering that is jostled closes up again.
        if (crowd_radius_ > 0 && length(b_.velocity(slot_)) > jostled_speed * b_.max_speed[slot_] &&
            heard(body_flag::gave_way)) {
            mind_.set(mind_flag::resting, false);
        }
        if (mind_.has(mind_flag::resting) && mind_.route == no_route &&
            length(mind_.goal.ground - at_.ground) <= content_radius()) {
            return rest();
        }
        const Guidance way = ask_the_way();
        if (way.kind == Guidance::Kind::waiting) {
            if (mind_.order != Order::track) {
                hold_velocity(b_, slot_, {});
            }
            return 0;
        }
        if (way.kind == Guidance::Kind::link &&
            length(way.aim.ground - at_.ground) < 1.5f * radius_) {
            take_link(state_, slot_, way.link_exit);
            return 0;
        }
        return follow(way);
    }

private:
    [[nodiscard]] bool heard(std::int32_t news) const { return (news_ & news) != 0; }

    /// Spreads the agents' thoughts over the steps.
    [[nodiscard]] float staggered(float seconds) const {
        return seconds * Random(b_.index[slot_], state_.step_count).between(0.75f, 1.25f);
    }

    /// Within this of its goal, one that has come to rest stays so.
    [[nodiscard]] float content_radius() const {
        return crowd_radius_ > 0 ? near_radius() : at_the_point;
    }

    /// Within this of its goal it may come to rest, if others are in the way.
    [[nodiscard]] float near_radius() const {
        return std::max(2.5f * radius_, crowd_radius_ + 0.25f * radius_);
    }

    void report(Status status) {
        if (mind_.order != Order::hold && std::exchange(mind_.status, status) != status) {
            mind_.set(mind_flag::has_event, status != Status::moving);
        }
    }

    void take_standing(std::int32_t standing) {
        b_.standing[slot_] = mind_.deferring > 0 ? std::min(standing, rank::deferring) : standing;
    }

    float rest() {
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
    float drift() {
        mind_.goal = at_;
        mind_.set(mind_flag::wants_no_route, mind_.route != no_route);
        b_.beyond[slot_] = 0;
        const float wait = rest();
        mind_.set(mind_flag::adrift, !b_.has(slot_, body_flag::asleep));
        return wait;
    }

    Guidance ask_the_way() {
        Navigator& navigator = *state_.navigator;
        const float distance = length(mind_.goal.ground - at_.ground);
        const bool routed = mind_.route != no_route;
        if ((!routed || mind_.order == Order::track) &&
            ((mind_.order == Order::hold && distance <= on_the_point) ||
             navigator.is_direct(at_, mind_.goal, b_.walker(slot_)))) {
            mind_.set(mind_flag::wants_no_route, routed);
            return {.kind = Guidance::Kind::end,
                    .aim = mind_.goal,
                    .remaining = distance,
                    .link_exit = {}};
        }
        if (!routed) {
            mind_.set(mind_flag::wants_route, true);
            return {};
        }
        const Guidance way = navigator.guide(mind_.route, at_);
        const float goal_moved = length(mind_.goal.ground - mind_.routed_goal.ground) +
                                 std::abs(mind_.goal.height - mind_.routed_goal.height);
        mind_.set(mind_flag::wants_replan, way.needs_replan);
        mind_.set(mind_flag::wants_route,
                  way.kind != Guidance::Kind::waiting &&
                      goal_moved > std::max(radius_, 0.15f * way.remaining));
        return way;
    }

    float follow(const Guidance& way) {
        const bool ends = way.kind == Guidance::Kind::end;
        const float to_aim = length(way.aim.ground - at_.ground);
        // Round a corner or on costly ground, the way is longer than the distance.
        const float left =
            ends ? to_aim
                 : std::max(way.partial ? to_aim : length(mind_.goal.ground - at_.ground),
                            0.7f * way.remaining);
        watch_for_deadlock();
        std::int32_t standing = rank::under_way + mind_.priority;
        if (mind_.order == Order::track) {
            report(way.partial ? Status::unreachable : Status::moving);
        } else if (!mind_.has(mind_flag::stops)) {
            const bool passed = left < std::max(1.5f * radius_, 0.6f * crowd_radius_) ||
                                (left < near_radius() + 2 * radius_ && mind_.slow > settling_time);
            mind_.set(mind_flag::wants_waypoint, passed);
            watch_progress(way);
        } else if (comes_to_rest(way, left)) {
            b_.beyond[slot_] = left;
            return rest();
        } else if (left < accepted_radius() || mind_.has(mind_flag::reached)) {
            // A second try at a spot of one's own may need a neighbour to shift.
            const bool insists = mind_.retries > 0 && mind_.retries < most_retries &&
                                 left > 0.2f * radius_ && mind_.lingered < lingering_allowed;
            const bool held_up = mind_.stalled > settling_time + 4 * step_.settings.patience &&
                                 left > 4 * accepted_radius();
            standing = left >= accepted_radius() ? (held_up ? standing : rank::returning)
                       : insists                 ? rank::deferring
                                                 : rank::settled;
        }
        take_standing(standing);
        const float wait = aim_along(way, to_aim);
        if (gathering_ != nullptr && mind_.has(mind_flag::stops) &&
            b_.has(slot_, body_flag::stopping) && left < 2 * near_radius()) {
            gather(way.aim, left);
        }
        return wait;
    }

    void gather(Place centre, float left) {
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
    [[nodiscard]] float accepted_radius() const {
        return near_radius() * (1 + 0.1f * std::max(0.0f, mind_.lingered - lingering_allowed));
    }

    [[nodiscard]] bool is_taken(Vec2 spot) const {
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
    bool tries_again(Vec2 spot) {
        const bool tries = b_.has(slot_, body_flag::asleep)
                               ? mind_.retries < most_retries || !is_taken(spot)
                               : mind_.retries < 2;
        mind_.retries =
            tries ? std::min<std::uint8_t>(mind_.retries + 1, most_retries) : mind_.retries;
        return tries;
    }

    bool comes_to_rest(const Guidance& way, float left) {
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
        const bool rests =
            (was_resting
                 ? left <= content_radius()
                 : left <= on_the_point || (near && crowd_radius_ > 0 &&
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

    void watch_progress(const Guidance& way) {
        // The way can also get longer for good, when a wall goes up.
        const bool advancing = mind_.slow == 0 && !heard(body_flag::gave_way);
        if (way.remaining < mind_.best - 0.5f * radius_) {
            mind_.best = way.remaining;
            mind_.stalled = 0;
            mind_.deferrals = 0;
        } else if (!advancing || heard(body_flag::met_settled)) {
            mind_.stalled += elapsed_;
        }
        if (way.partial) {
            report(Status::unreachable);
        } else if (!mind_.has(mind_flag::reached) || mind_.status == Status::unreachable) {
            mind_.set(mind_flag::reached, mind_.order == Order::hold);
            const bool stuck = mind_.stalled > step_.settings.stuck_after &&
                               (mind_.status == Status::stuck || mind_.slow > settling_time);
            report(stuck ? Status::stuck : Status::moving);
        }
    }

    /// Waiting for a higher rank is a queue. Standing still with right of way is a deadlock, and
    /// whoever is in that position steps down for a while, longer each time.
    void watch_for_deadlock() {
        const Vec2 intent = b_.intent(slot_);
        const bool slow =
            dot(b_.velocity(slot_), intent) < 0.1f * b_.max_speed[slot_] * dot(intent, intent);
        mind_.slow = slow ? mind_.slow + elapsed_ : 0;
        b_.unease[slot_] = std::clamp(
            b_.unease[slot_] + elapsed_ * (slow ? unease_rise : -unease_fall), 0.0f, 1.0f);
        mind_.deferring = std::max(0.0f, mind_.deferring - elapsed_);
        const bool blocked = slow && mind_.deferring == 0 && !heard(body_flag::gave_way);
        mind_.blocked = blocked ? mind_.blocked + elapsed_ : 0;
        if (mind_.blocked > step_.settings.patience) {
            mind_.deferrals = std::min<std::uint8_t>(mind_.deferrals + 1, 8);
            mind_.deferring = staggered(2.0f * step_.settings.patience * mind_.deferrals);
        }
    }

    float aim_along(const Guidance& way, float to_aim) {
        const auto round = find_way_round(step_, slot_, way.aim.ground);
        const Vec2 aim = round ? round->corner : way.aim.ground;
        const bool last = way.kind == Guidance::Kind::end && !round;
        b_.set_aim(slot_, aim);
        const bool hindered = length(b_.velocity(slot_)) <
                              hindered_speed * b_.max_speed[slot_] * length(b_.intent(slot_));
        const bool in_column = crowd_radius_ > 0 || mind_.route != no_route;
        b_.set(slot_, body_flag::in_column, in_column);
        b_.set(slot_, body_flag::streaming, in_column || (hindered && heard(body_flag::gave_way)));
        b_.set(slot_, body_flag::looks_far, in_column && b_.standing[slot_] > rank::returning);
        b_.oncoming[slot_] = 0;
        b_.stream[slot_] = static_cast<std::int32_t>(
            scramble(std::bit_cast<std::uint64_t>(mind_.goal.ground + Vec2{})) | 1);
        b_.beyond[slot_] = std::max(0.0f, way.remaining - to_aim) + (round ? round->beyond : 0);
        b_.set(slot_, body_flag::driven, false);
        b_.set(slot_, body_flag::stopping, last && mind_.has(mind_flag::stops));
        b_.wake(slot_);

        // Alone in the open on a straight line, there is little to think about.
        const float speed = std::max(b_.max_speed[slot_], 1e-3f);
        const float distance = length(aim - at_.ground);
        const bool plain = last && mind_.route == no_route && mind_.order != Order::track &&
                           crowd_radius_ == 0 && mind_.slow == 0 && b_.wall_gap[slot_] > radius_ &&
                           step_.grid.tiers()[NeighbourGrid::fixed_tier].members == 0;
        const float soonest = b_.has(slot_, body_flag::stopping) ? 0.1f : 0;
        const float usual = std::clamp(1.5f * radius_ / speed, 0.05f, 0.25f);
        const float to_zone = std::max(0.0f, distance - near_radius()) / speed;
        return std::min(staggered(plain ? std::clamp(to_zone, usual, 1.0f) : usual),
                        std::max(soonest, 0.7f * distance / speed));
    }

    WorldState& state_;
    const CrowdStep& step_;
    Bodies& b_;
    std::size_t slot_;
    Mind& mind_;
    Place at_;
    float radius_;
    std::int32_t news_;
    float elapsed_ = 0;
    const Gatherings::Gathering* gathering_ = nullptr;
    float crowd_radius_ = 0;  ///< Of those that share its goal; 0 if none does.
};

}  // namespace

void think(WorldState& state, const CrowdStep& step, std::size_t slot) {
    Bodies& b = state.bodies;
    if (b.has(slot, body_flag::fixed | body_flag::external)) {
        b.think_in[slot] = 60;
    } else if (b.has(slot, body_flag::airborne)) {
        fly_link(state, step, slot);
    } else {
        b.think_in[slot] = Thought(state, step, slot).run();
    }
}

}  // namespace muster
