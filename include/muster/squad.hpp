// A squad that surrounds a target and takes turns to fire, for a game that moves its own bodies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

#include "muster/error.hpp"
#include "muster/level.hpp"
#include "muster/parameters.hpp"

namespace muster {

namespace limits {
inline constexpr std::size_t soldiers = 4'096;  ///< In one squad.
}

/// Where a soldier belongs, as the target faces.
enum class Role : std::uint8_t {
    tank,      ///< In front.
    assault,   ///< On a flank.
    assassin,  ///< At the rear.
    sniper,    ///< On the outer ring, on high ground if there is any.
};

/// `parameters<SquadSettings>()` gives each member's unit, range and meaning.
struct SquadSettings {
    // Slots.
    int rings = 3;
    float inner_radius = 4;
    float outer_radius = 10;
    float slot_spacing = 2;
    float slot_radius = 1;
    float widest_gap = 60 * pi / 180;
    float front_sector = 30 * pi / 180;
    float flank_start = 45 * pi / 180;
    float flank_end = 110 * pi / 180;
    float rear_sector = 45 * pi / 180;
    float high_ground = 2;
    float ring_turn_rate = 20 * pi / 180;

    // Assignment. Costs are in metres of walking.
    float assign_interval = 0.5f;
    float angle_cost = 2;
    float role_cost = 20;
    float health_cost = 120;
    float keep_bonus = 4;
    int auction_above = 32;

    // Movement.
    float attraction = 1.5f;
    float obstacle_range = 2;
    float obstacle_gain = 1;
    float spacing_range = 2.5f;
    float spacing_gain = 4;
    float flank_force = 3;
    float rear_force = 4;
    float lane_radius = 6;
    float max_force = 8;
    float max_speed = 4.5f;
    float damping = 0.8f;
    float standoff = 5;

    // Fire discipline.
    int tokens = 2;
    float fire_range = 15;
    float fire_cone = 15 * pi / 180;
    float fire_clearance = 0.3f;
    float burst_time = 1.5f;
    float reload_time = 1;

    // The watchdog.
    float stall_speed = 0.1f;
    float stall_time = 0.8f;
    bool plan_ahead = true;

    // Among walls.
    float flank_range = 40;
    float exposure_cost = 3;
    float flank_wait = 10;
    float cover_range = 4;
    float hurt_below = 0.35f;

    /// Lengths, speeds and forces that are left at their defaults grow and shrink with unusual
    /// bodies.
    bool fit_to_body = true;

    friend bool operator==(const SquadSettings&, const SquadSettings&) = default;
};

template <>
std::span<const Parameter<SquadSettings>> parameters<SquadSettings>();

struct Soldier {
    std::uint32_t id = 0;  ///< The game's own name for it; no two in a squad share one.
    Place position = {};
    Vec2 velocity = {};
    float radius = 0.4f;     ///< Metres.
    float max_speed = 4.5f;  ///< Metres a second.
    Role role = Role::assault;
    float health = 1;  ///< From 0 to 1. The hurt go behind.
};

struct SquadTarget {
    Place position = {};
    Vec2 velocity = {};
    Vec2 facing = {1, 0};  ///< Of any length. Zero leaves the ring as it is turned.
    float radius = 0.4f;   ///< Metres.
};

/// What a soldier is doing, for the game to animate.
enum class Activity : std::uint8_t {
    advancing,     ///< On the way to its slot.
    firing,        ///< It holds a token.
    reloading,     ///< Its turn has just ended.
    covering,      ///< In its slot or its cover, waiting for a token.
    sidestepping,  ///< In its slot with a blocked line: it steps aside, if that would clear it.
    reserve,       ///< There is no slot for it.
};

/// What moves a soldier.
enum class Approach : std::uint8_t {
    field,    ///< The potential field.
    impulse,  ///< It stalled, and is pushed along the wall.
    path,     ///< A path round walls, until the way is clear.
};

/// What the squad has decided for one soldier.
struct SoldierOrder {
    Vec2 velocity;  ///< Wished, in metres a second.
    Vec2 facing;    ///< Unit length: at the target when it is in range, else along the way.
    int slot = -1;  ///< From 0, or -1 in reserve. Slots are numbered afresh when the squad changes.
    Place slot_position;      ///< Where it fires from. Its own position, in reserve.
    bool in_slot = false;     ///< Or in the cover beside it.
    bool clear_line = false;  ///< The target is in range, with no wall or ally in the way.
    bool may_fire = false;    ///< It holds a token. The game does the shooting.
    Activity activity = Activity::advancing;
    Approach approach = Approach::field;
};

/// A copy goes on exactly as the original does.
class Squad {
public:
    Squad();
    Squad(const Squad& other);
    Squad(Squad&& other) noexcept;
    Squad& operator=(const Squad& other);
    Squad& operator=(Squad&& other) noexcept;
    ~Squad();

    Result<> set_settings(const SquadSettings& settings);
    [[nodiscard]] const SquadSettings& settings() const;
    /// It is asked in place of Level::has_line_of_sight, unless it is empty.
    void set_line_of_sight(LineOfSight function);

    /// Decides the next `dt` seconds. A new id is a reinforcement, and a missing one a death.
    /// The orders match `soldiers` one for one, and last until the next call. Without a level, the
    /// ground is open and has no edge.
    Result<std::span<const SoldierOrder>> update(std::span<const Soldier> soldiers,
                                                 const SquadTarget& target, float dt,
                                                 const Level* level = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace muster
