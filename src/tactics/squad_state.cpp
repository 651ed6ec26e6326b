#include "tactics/squad_state.hpp"

#include <algorithm>

#include "core/check_limits.hpp"
#include "evasion/countdown.hpp"
#include "tactics/blackboard.hpp"
#include "tactics/line_of_fire.hpp"
#include "tactics/placement.hpp"

namespace muster::tactics {
namespace {

constexpr std::size_t usual_corners = 64;  // So that a first search allocates nothing.
constexpr float ring_turn_accel = degrees(60);
constexpr float facing_memory = 1;  // Seconds over which the target's facing is averaged.
constexpr float steady = 0.75f;     // The length of that average at a spin of about 50° a second.

float widest_of(std::span<const Soldier> soldiers) {
    return std::ranges::max_element(soldiers, {}, &Soldier::radius)->radius;
}

/// `settings`, with the rings pushed out as far as large bodies need.
SquadSettings fitted(SquadSettings settings, float soldier_radius, float target_radius) {
    settings.slot_spacing = std::max(settings.slot_spacing, 2.5f * soldier_radius);
    const float growth = std::max(target_radius + 3 * soldier_radius - settings.inner_radius, 0.0f);
    settings.inner_radius += growth;
    settings.lane_radius += growth;
    settings.standoff += growth;
    const float nearest_outer =
        settings.inner_radius + static_cast<float>(settings.rings - 1) * settings.slot_spacing;
    const float outer_growth = std::max(growth, nearest_outer - settings.outer_radius);
    settings.outer_radius += outer_growth;
    settings.fire_range += outer_growth;
    return settings;
}

}  // namespace

Result<> check_duty(Role role, float health) {
    MUSTER_TRY(check_range("role", static_cast<int>(role), 0, static_cast<int>(Role::sniper)));
    return check_range("health", health, 0, 1);
}

Result<> check_squad_size(std::size_t soldiers) {
    return check_at_most("soldiers in a squad", soldiers, limits::soldiers);
}

void SquadState::set_settings(const SquadSettings& settings) {
    laid_out_ = laid_out_ && settings == settings_;
    settings_ = settings;
}

std::vector<Member>& SquadState::edit_members() {
    assign_left_ = 0;
    return members_;
}

void SquadState::update(std::span<const Soldier> soldiers, const SquadTarget& target,
                        const Level& level, Paths paths, float dt) {
    if (soldiers.empty()) {
        return;
    }
    const float widest = widest_of(soldiers);
    const SquadSettings settings = fitted(settings_, widest, target.radius);
    const Engagement now{soldiers, target, level, settings, widest};

    lay_out_if_changed(now);
    turn_ring(now, dt);
    if (is_up(assign_left_)) {
        place_slots(now, front_.direction, slots_, corners_);
        slot_assigner_.assign(now, slots_, members_);
        assign_left_ = settings.assign_interval;
    }
    count_down(dt, assign_left_);
    carry_slots(now, front_.direction, front_.rate, slots_);

    const float reserve_radius =
        std::max(settings.standoff, farthest_slot() + settings.slot_spacing);
    for (std::size_t i = 0; i < members_.size(); ++i) {
        Member& member = members_[i];
        member.order.clear_line = has_clear_line(now, i, soldiers[i].position);
        const Slot* slot = member.order.slot >= 0 ? &slots_[member.order.slot] : nullptr;
        move_member(now, i, member, slot, reserve_radius, paths, dt);
    }
    pass_tokens(members_, settings, dt);
    for (Member& member : members_) {
        member.order.activity = activity_of(member.order, member.turn);
    }
}

SoldierOrder SquadState::order_now(std::size_t index, std::span<const Soldier> soldiers,
                                   const SquadTarget& target, const Level& level) const {
    const SquadSettings settings = fitted(settings_, widest_of(soldiers), target.radius);
    SoldierOrder order = members_[index].order;
    order.clear_line =
        has_clear_line({soldiers, target, level, settings}, index, soldiers[index].position);
    order.may_fire = order.may_fire && order.clear_line;
    order.activity = activity_of(order, members_[index].turn);
    return order;
}

void SquadState::lay_out_if_changed(const Engagement& now) {
    RoleCounts counts{};
    for (const Soldier& soldier : now.soldiers) {
        ++counts[static_cast<std::size_t>(soldier.role)];
    }
    if (laid_out_ && counts == counts_ && laid_inner_ == now.settings.inner_radius &&
        laid_spacing_ == now.settings.slot_spacing) {
        return;
    }
    lay_out(counts, now.settings, slots_);
    for (Member& member : members_) {
        member.order.slot = -1;
    }
    corners_.reserve(usual_corners);
    laid_out_ = true;
    counts_ = counts;
    laid_inner_ = now.settings.inner_radius;
    laid_spacing_ = now.settings.slot_spacing;
    assign_left_ = 0;
}

/// No faster than the slowest soldier could follow on the farthest slot, nor than the setting.
void SquadState::turn_ring(const Engagement& now, float dt) {
    if (front_.direction == Vec2{}) {
        front_.direction = mean_facing_ = unit(now.target.facing, Vec2{1, 0});
    }
    const Soldier& slowest = *std::ranges::min_element(now.soldiers, {}, &Soldier::max_speed);
    const float spare = 0.6f * (top_speed(now, slowest) - length(now.target.velocity));
    const float followable = spare / std::max(farthest_slot(), now.settings.inner_radius);
    const float limit = now.settings.ring_turn_rate;
    // Chasing a facing that spins would only rock the ring to and fro.
    mean_facing_ += (unit(now.target.facing) - mean_facing_) * (1 - decay(dt / facing_memory));
    const Vec2 wanted = length(mean_facing_) > steady ? now.target.facing : Vec2{};
    front_.turn(wanted, std::clamp(followable, limit / 4, limit), ring_turn_accel, dt);
}

float SquadState::farthest_slot() const {
    float farthest = 0;
    for (const Slot& slot : slots_) {
        farthest = std::max(farthest, length(slot.offset));
    }
    return farthest;
}

}  // namespace muster::tactics
