// Whether an agent is getting on, and what it does in a deadlock.
#include <algorithm>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "world/guidance/agent_guide.hpp"

namespace muster {
namespace {

constexpr float standoff_after = 20;              // Times the patience.
constexpr std::uint64_t turn_length = 8'000'000;  // Microseconds.
constexpr float unease_rise = 0.24f;              // A second.
constexpr float unease_fall = 0.5f;               // A second.

}  // namespace

void Thought::report(Status status) {
    if (mind_.order != Order::hold && std::exchange(mind_.status, status) != status) {
        mind_.set(mind_flag::has_event, status != Status::moving);
    }
}

void Thought::take_standing(std::int32_t standing) {
    b_.standing[slot_] = mind_.deferring > 0 ? std::min(standing, rank::deferring) : standing;
}

void Thought::watch_progress(const Guidance& way) {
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
void Thought::watch_for_deadlock() {
    const Vec2 intent = b_.intent(slot_);
    const bool slow =
        dot(b_.velocity(slot_), intent) < 0.1f * b_.max_speed[slot_] * dot(intent, intent);
    mind_.slow = slow ? mind_.slow + elapsed_ : 0;
    b_.unease[slot_] =
        std::clamp(b_.unease[slot_] + elapsed_ * (slow ? unease_rise : -unease_fall), 0.0f, 1.0f);
    mind_.deferring = std::max(0.0f, mind_.deferring - elapsed_);
    const bool blocked = slow && mind_.deferring == 0 && !heard(body_flag::gave_way);
    mind_.blocked = blocked ? mind_.blocked + elapsed_ : 0;
    if (mind_.blocked > step_.settings.patience) {
        mind_.deferrals = std::min<std::uint8_t>(mind_.deferrals + 1, 8);
        mind_.deferring = staggered(2.0f * step_.settings.patience * mind_.deferrals);
    }
    // In a standoff everyone waits for someone. Then the sides take turns, like at traffic lights:
    // all whose goals lie against this turn's direction step down together.
    if (slow && mind_.stalled > standoff_after * step_.settings.patience &&
        !mind_.has(mind_flag::reached) && mind_.lingered < lingering_allowed) {
        const Vec2 green = direction_of(Random(state_.clock / turn_length).between(-pi, pi));
        const float turn_left =
            static_cast<float>(turn_length - state_.clock % turn_length) * 1e-6f;
        mind_.deferring = dot(mind_.goal.ground - at_.ground, green) < 0 ? turn_left : 0;
    }
}

}  // namespace muster
