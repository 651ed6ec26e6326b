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

void AgentGuide::report(Status status) {
    if (order_.kind != OrderKind::hold && std::exchange(order_.status, status) != status) {
        order_.set(order_flag::has_event, status != Status::moving);
    }
}

void AgentGuide::take_standing(std::int32_t standing) {
    b_.standing[slot_] = order_.deferring > 0 ? std::min(standing, rank::deferring) : standing;
}

void AgentGuide::watch_progress(const Guidance& way) {
    // The way can also get longer for good, when a wall goes up.
    const bool advancing = order_.slow == 0 && !heard(body_flag::gave_way);
    if (way.remaining < order_.best - 0.5f * radius_) {
        order_.best = way.remaining;
        order_.stalled = 0;
        order_.deferrals = 0;
    } else if (!advancing || heard(body_flag::met_settled)) {
        order_.stalled += elapsed_;
    }
    if (way.partial) {
        report(Status::unreachable);
    } else if (!order_.has(order_flag::reached) || order_.status == Status::unreachable) {
        order_.set(order_flag::reached, order_.kind == OrderKind::hold);
        const bool stuck = order_.stalled > step_.settings.stuck_after &&
                           (order_.status == Status::stuck || order_.slow > settling_time);
        report(stuck ? Status::stuck : Status::moving);
    }
}

/// Waiting for a higher rank is a queue. Standing still with right of way is a deadlock, and
/// whoever is in that position steps down for a while, longer each time.
void AgentGuide::watch_for_deadlock() {
    const Vec2 intent = b_.intent(slot_);
    const bool slow =
        dot(b_.velocity(slot_), intent) < 0.1f * b_.max_speed[slot_] * dot(intent, intent);
    order_.slow = slow ? order_.slow + elapsed_ : 0;
    b_.unease[slot_] =
        std::clamp(b_.unease[slot_] + elapsed_ * (slow ? unease_rise : -unease_fall), 0.0f, 1.0f);
    order_.deferring = std::max(0.0f, order_.deferring - elapsed_);
    const bool blocked = slow && order_.deferring == 0 && !heard(body_flag::gave_way);
    order_.blocked = blocked ? order_.blocked + elapsed_ : 0;
    if (order_.blocked > step_.settings.patience) {
        order_.deferrals = std::min<std::uint8_t>(order_.deferrals + 1, 8);
        order_.deferring = staggered(2.0f * step_.settings.patience * order_.deferrals);
    }
    // In a standoff everyone waits for someone. Then the sides take turns, like at traffic lights:
    // all whose goals lie against this turn's direction step down together.
    if (slow && order_.stalled > standoff_after * step_.settings.patience &&
        !order_.has(order_flag::reached) && order_.lingered < lingering_allowed) {
        const Vec2 green = direction_of(Random(state_.clock / turn_length).between(-pi, pi));
        const float turn_left =
            static_cast<float>(turn_length - state_.clock % turn_length) * 1e-6f;
        order_.deferring = dot(order_.goal.ground - at_.ground, green) < 0 ? turn_left : 0;
    }
}

}  // namespace muster
