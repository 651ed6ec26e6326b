// One squad: the stages of its step, and what it keeps between steps.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "evasion/facing.hpp"
#include "muster/limits.hpp"
#include "tactics/mover.hpp"
#include "tactics/slot_assigner.hpp"

namespace muster::tactics {

/// Fails for a role that does not exist, or a health outside 0 to 1.
Result<> check_duty(Role role, float health);
Result<> check_squad_size(std::size_t soldiers);

class SquadState {
public:
    [[nodiscard]] const SquadSettings& settings() const { return settings_; }
    /// `settings` are valid.
    void set_settings(const SquadSettings& settings);

    [[nodiscard]] std::span<const Member> members() const { return members_; }
    /// To add, remove or reorder members. The slots are then assigned afresh.
    std::vector<Member>& edit_members();
    [[nodiscard]] std::span<const Slot> slots() const { return slots_; }

    /// `soldiers` match the members one for one, here and below.
    void update(std::span<const Soldier> soldiers, const SquadTarget& target, const Level& level,
                Paths paths, float dt);

    /// A member's last order, less any token that it could not use from where the soldiers now are.
    [[nodiscard]] SoldierOrder order_now(std::size_t index, std::span<const Soldier> soldiers,
                                         const SquadTarget& target, const Level& level) const;

    /// Lists all but the settings and the number of members, for a ByteWriter or a ByteReader.
    template <class Stream, class Self>
    static void fields(Stream& io, Self& self) {
        io.direction(self.front_.direction);
        io(self.front_.rate, self.mean_facing_, self.assign_left_, self.laid_out_, self.laid_inner_,
           self.laid_spacing_);
        for (auto& count : self.counts_) {
            io.bounded(count, 0, static_cast<int>(limits::soldiers));
        }
        io.list(self.slots_, 3 * ring_capacity, [&](auto& slot) {
            io.bounded(slot.role, Role::tank, Role::sniper);
            io.bounded(slot.radius, 0.1f, limits::coordinate);
            io(slot.bearing, slot.offset, slot.place, slot.velocity, slot.valid);
        });
        for (auto& member : self.members_) {
            Member::fields(io, member, static_cast<int>(self.slots_.size()));
        }
    }

private:
    void lay_out_if_changed(const Engagement& now);
    void turn_ring(const Engagement& now, float dt);
    [[nodiscard]] float farthest_slot() const;

    SquadSettings settings_;
    std::vector<Member> members_;
    std::vector<Slot> slots_;
    evasion::Facing front_{{}, 0};  ///< Of the ring; zero before the first step.
    Vec2 mean_facing_;              ///< Of the target, lately. It is short while the target spins.
    float assign_left_ = 0;

    // What the slots were laid out for.
    bool laid_out_ = false;
    RoleCounts counts_{};
    float laid_inner_ = 0;
    float laid_spacing_ = 0;

    SlotAssigner slot_assigner_;
    std::vector<Place> corners_;
};

}  // namespace muster::tactics
