#include "muster/squad.hpp"

namespace muster {

template <>
std::span<const Parameter<SquadSettings>> parameters<SquadSettings>() {
    using S = SquadSettings;
    static constexpr Parameter<S> table[] = {
        {"rings", "", 2, 3, &S::rings, "With 3, a middle ring takes those who do not fit."},
        {"inner_radius", "m", 0.1, 500, &S::inner_radius, "The ring of all but snipers."},
        {"outer_radius", "m", 0.1, 1000, &S::outer_radius, "The ring of snipers."},
        {"slot_spacing", "m", 0.1, 100, &S::slot_spacing,
         "The least distance between slots along a ring."},
        {"slot_radius", "m", 0.05, 100, &S::slot_radius, "A soldier this near is in its slot."},
        {"widest_gap", "rad", 0.1, 2 * pi, &S::widest_gap,
         "Slots leave their sectors to close a wider gap."},
        {"front_sector", "rad", 0, pi, &S::front_sector, "Tanks stand within this of the front."},
        {"flank_start", "rad", 0, pi, &S::flank_start, "Where a flank starts, from the front."},
        {"flank_end", "rad", 0, pi, &S::flank_end, "Where a flank ends."},
        {"rear_sector", "rad", 0, pi, &S::rear_sector, "Assassins stand within this of the rear."},
        {"high_ground", "", 0, 10, &S::high_ground,
         "How many metres a sniper's slot moves to gain one of height."},
        {"ring_turn_rate", "rad/s", 0, 10, &S::ring_turn_rate,
         "The fastest that the slots follow the target's facing."},
        {"assign_interval", "s", 0, 60, &S::assign_interval, "The time between assignments."},
        {"angle_cost", "m/rad", 0, 1000, &S::angle_cost,
         "The cost of going round the target to a slot."},
        {"role_cost", "m", 0, 1000, &S::role_cost,
         "The cost of a slot that is meant for another role."},
        {"health_cost", "m", 0, 1000, &S::health_cost,
         "The cost of the front slot to a soldier with no health."},
        {"keep_bonus", "m", 0, 1000, &S::keep_bonus, "How much a soldier's own slot is favoured."},
        {"auction_above", "", 0, 4096, &S::auction_above, "Larger squads are assigned by auction."},
        {"attraction", "1/s", 0.1, 10, &S::attraction,
         "Wished speed for each metre from the slot."},
        {"obstacle_range", "m", 0.1, 100, &S::obstacle_range, "Walls repel within this."},
        {"obstacle_gain", "", 0, 100, &S::obstacle_gain, "How hard walls repel."},
        {"spacing_range", "m", 0, 100, &S::spacing_range, "Allies repel within this."},
        {"spacing_gain", "m/s²", 0, 100, &S::spacing_gain, "How hard allies repel."},
        {"flank_force", "m/s²", 0, 100, &S::flank_force,
         "The push round the target toward a flank."},
        {"rear_force", "m/s²", 0, 100, &S::rear_force,
         "The push round the target toward the rear."},
        {"lane_radius", "m", 0.1, 1000, &S::lane_radius,
         "Soldiers go round the target this far out."},
        {"max_force", "m/s²", 0.1, 1000, &S::max_force, "The cap on the sum of the forces."},
        {"max_speed", "m/s", 0.1, 1000, &S::max_speed,
         "The cap on speed, beside each soldier's own."},
        {"damping", "1/s", 0, 10, &S::damping, "How fast speed dies away."},
        {"standoff", "m", 0, 1000, &S::standoff,
         "The nearest that a soldier without a slot comes."},
        {"tokens", "", 0, 4096, &S::tokens, "How many may fire at once."},
        {"fire_range", "m", 0, 2000, &S::fire_range, "Nobody fires from farther off."},
        {"fire_cone", "rad", 0, pi / 2, &S::fire_cone,
         "An ally within this angle of a line of fire blocks it."},
        {"fire_clearance", "m", 0, 100, &S::fire_clearance,
         "So does one whose body is this near to the line."},
        {"burst_time", "s", 0.01, 600, &S::burst_time, "How long a token is held."},
        {"reload_time", "s", 0, 600, &S::reload_time, "The least time between a soldier's turns."},
        {"stall_speed", "m/s", 0, 100, &S::stall_speed,
         "A soldier slower than this, far from its slot, may be stalled."},
        {"stall_time", "s", 0.05, 60, &S::stall_time, "It is stalled after this long."},
        {"plan_ahead", "", 0, 1, &S::plan_ahead,
         "Take a path as soon as walls bar the way, without stalling first."},
    };
    return table;
}

}  // namespace muster
