// What an agent does about being held up on its way.
#include <algorithm>

#include "core/random.hpp"
#include "world/guidance/agent_guide.hpp"

namespace muster {
namespace {

constexpr float lost_slack = 5.6f;    // Radii that it may be pushed back for nothing.
constexpr float lost_gain = 9.8f;     // Each metre more counts as this many nearer.
constexpr float lost_time = 8;        // Seconds without progress; after that it is a standoff.
constexpr float wedge_speed = 0.1f;   // Of max_speed.
constexpr float back_off = 2;         // Against 1 for its intent.
constexpr float shy_range = 3.5f;     // Radii.
constexpr float shy_pace = 0.27f;     // Of max_speed; faster, it does not mind a wall.
constexpr float wall_shy = 0.59f;     // The nudge for each share of that pace that it lacks.
constexpr float losing_shy = 0.18f;   // Added while it is losing ground.
constexpr float shy_room = 0.76f;     // Of the range; with less, there is nowhere to move to.
constexpr float detour_interval = 1;  // Seconds.
constexpr float vain_delay = 0.5f;    // Intervals added for each search that found nothing.

}  // namespace

void AgentGuide::behave_in_queue(const Guidance& way, Vec2 heading) {
    // One that a column carries off goes first in the end. In a passage, one side has to back out.
    const float lost = way.remaining - order_.best - lost_slack * radius_;
    if (lost > 0 && order_.stalled < lost_time &&
        state_.navigator->wall_gap(at_, b_.walker(slot_)) > radius_) {
        b_.beyond[slot_] -= std::min(lost_gain * lost, rank::head_start);
    }
    if (order_.kind == OrderKind::track) {
        return;
    }
    consider_detour(way);
    // A push from the side cannot free two that are wedged abreast in a gap: one has to step back.
    const bool pinned =
        heard(body_flag::shoved) && length(b_.velocity(slot_)) < wedge_speed * b_.max_speed[slot_];
    const bool wedged = (pinned || order_.deferring > 0) && order_.slow > step_.settings.patience &&
                        b_.wall_gap[slot_] < radius_ / 4;
    const Vec2 nudge = wedged ? heading * -back_off : off_the_wall(heading, lost > 0);
    b_.nudge_x[slot_] = nudge.x;
    b_.nudge_y[slot_] = nudge.y;
}

/// The row of a queue that is next to a wall gets squeezed backward, so it moves out if it can.
Vec2 AgentGuide::off_the_wall(Vec2 heading, bool losing) const {
    const float range = shy_range * radius_;
    const float pace = dot(b_.velocity(slot_), heading) / std::max(b_.max_speed[slot_], 1e-3f);
    const float shy =
        wall_shy * std::clamp(shy_pace - pace, 0.0f, 1.0f) + (losing ? losing_shy : 0);
    if (shy == 0 || !b_.has(slot_, body_flag::in_column) || b_.wall_gap[slot_] >= range ||
        heading == Vec2{} || order_.deferring > 0) {
        return {};
    }
    const auto room = [&](Vec2 side) {
        const auto hit = state_.navigator->level().sweep(at_, side, range, 0.9f * radius_);
        return hit ? hit->distance / range : 1.0f;
    };
    const float right = room(perp(heading));
    const float left = room(-perp(heading));
    return std::max(right, left) < shy_room ? Vec2{} : perp(heading) * (shy * (right - left));
}

/// Where there is no other way, it looks for one less and less often.
void AgentGuide::consider_detour(const Guidance& way) {
    if (!heard(body_flag::gave_way) || order_.route == no_route || way.partial ||
        way.kind != Guidance::Kind::corner || step_.settings.detour == 0) {
        return;
    }
    const auto failures = static_cast<float>(order_.vain_searches);
    const float interval = detour_interval * (1 + vain_delay * failures);
    order_.set(order_flag::wants_detour,
               Random(b_.index[slot_], ~state_.step_count).between(0, interval) < elapsed_);
}

}  // namespace muster
