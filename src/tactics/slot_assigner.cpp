#include "tactics/slot_assigner.hpp"

#include <algorithm>

namespace muster::tactics {
namespace {

constexpr double auction_epsilon = 0.05;  // Metres for each soldier.

/// Squared, so that a scratch changes nothing and a grave wound outweighs a role.
float frailty(const Soldier& soldier, const SquadSettings& settings) {
    return settings.health_cost * (1 - soldier.health) * (1 - soldier.health);
}

/// 1 on the inner ring in front of the target, and less toward its rear and farther out.
float exposure(const Slot& slot, const SquadSettings& settings) {
    const float in_front = (1 + unit(slot.offset).x) / 2;
    return (0.2f + 0.8f * in_front) * settings.inner_radius / slot.radius;
}

float cost_of(const Engagement& now, const Soldier& soldier, const Slot& slot) {
    const SquadSettings& settings = now.settings;
    const float angle = angle_between(now.offset(soldier.position), now.offset(slot.place));
    return length(slot.place.ground - soldier.position.ground) +
           settings.angle_cost * std::abs(angle) +
           (slot.role == soldier.role ? 0 : settings.role_cost) +
           frailty(soldier, settings) * exposure(slot, settings);
}

}  // namespace

void SlotAssigner::assign(const Engagement& now, std::span<const Slot> slots,
                          std::span<Member> members) {
    open_slots_.clear();
    open_slots_.reserve(slots.size());
    for (std::size_t i = 0; i < slots.size() && open_slots_.size() < members.size(); ++i) {
        if (slots[i].valid) {
            open_slots_.push_back(static_cast<int>(i));
        }
    }
    shortlist(now, members);

    // A row for each candidate. The columns past the open slots are places in reserve, and free.
    const std::size_t size = candidates_.size();
    costs_.assign(size * size, 0);
    for (std::size_t row = 0; row < size; ++row) {
        const std::size_t index = candidates_[row].second;
        for (std::size_t column = 0; column < open_slots_.size(); ++column) {
            const int slot = open_slots_[column];
            costs_[row * size + column] =
                cost_of(now, now.soldiers[index], slots[slot]) -
                (members[index].order.slot == slot ? now.settings.keep_bonus : 0);
        }
    }
    const CostTable table{size, costs_};
    const auto rows = std::cmp_greater(size, now.settings.auction_above)
                          ? assigner_.auction(table, auction_epsilon)
                          : assigner_.hungarian(table);

    for (Member& member : members) {
        member.order.slot = -1;
    }
    for (std::size_t column = 0; column < open_slots_.size(); ++column) {
        members[candidates_[rows[column]].second].order.slot = open_slots_[column];
    }
}

/// Those who have slots and the nearest and fittest of the rest, so that a host of reserves does
/// not swell the table.
void SlotAssigner::shortlist(const Engagement& now, std::span<const Member> members) {
    candidates_.clear();
    for (std::size_t i = 0; i < members.size(); ++i) {
        const Soldier& soldier = now.soldiers[i];
        const float rank = length(now.offset(soldier.position)) + frailty(soldier, now.settings);
        candidates_.emplace_back(members[i].order.slot >= 0 ? -1 : rank, i);
    }
    std::ranges::sort(candidates_);
    candidates_.resize(std::min(members.size(), 2 * open_slots_.size()));
}

}  // namespace muster::tactics
