// Escape from several threats at once, for a game that moves its own bodies.
#pragma once

#include <memory>
#include <span>

#include "muster/error.hpp"
#include "muster/level.hpp"
#include "muster/parameters.hpp"

namespace muster {

namespace limits {
inline constexpr float min_threat_weight = 0.001f;
inline constexpr float max_threat_weight = 1'000;
}  // namespace limits

/// `parameters<EvasionSettings>()` gives each member's unit, range and meaning.
struct EvasionSettings {
    // The formula.
    float alert_radius = 7;
    float approach_speed = 0.1f;
    float approach_boost = 0.5f;
    float boost_speed = 10;
    float receding_weight = 0.6f;
    float min_weight = 0.05f;
    float radial_share = 0.65f;

    // The flight.
    float close_radius = 2;
    float lock_time = 0.5f;
    float flight_time = 2.5f;
    float wall_distance = 1.5f;
    float turn_rate = 200 * pi / 180;
    float turn_accel = 900 * pi / 180;

    // The check of the formula's answer.
    bool checked = true;
    float check_interval = 0.1f;
    int directions = 16;
    float horizon = 0.5f;
    float safe_margin = 2;
    float free_run = 6;
    float free_run_weight = 2;
    float heading_weight = 0.8f;
    float reach = 0.6f;
    float safe_run = 20;
    float safe_run_weight = 1.5f;

    // Breaking out when several threats have it cornered.
    float cornered_run = 10;
    float plan_time = 3;
    int plan_tries = 24;

    // Among walls.
    float route_range = 24;
    bool needs_sight = false;
    float memory = 5;

    /// Lengths and speeds that are left at their defaults grow and shrink with an unusual body.
    bool fit_to_body = true;

    friend bool operator==(const EvasionSettings&, const EvasionSettings&) = default;
};

template <>
std::span<const Parameter<EvasionSettings>> parameters<EvasionSettings>();

struct Threat {
    Place position = {};
    Vec2 velocity = {};
    float max_speed = 0;  ///< Metres a second. Its present speed counts if that is greater.
    /// How dangerous it is, beside the others. The bare formula takes no notice.
    float weight = 1;
};

/// Every step of the escape formula. All is zero when no threat is within the alert radius.
struct EscapeTerms {
    int threats = 0;      ///< How many are within the alert radius.
    float weight = 0;     ///< The sum of their weights.
    Vec2 radial;          ///< The weighted sum of the directions away from them.
    Vec2 axis;            ///< The line along which they press hardest. Unit length.
    Vec2 shared;          ///< At right angles to `axis`, on the chosen side. Unit length.
    Vec2 lateral;         ///< The weighted sum of the sidesteps that agree with `shared`.
    float coherence = 0;  ///< 1 if all threats are on one side, 0 if they cancel.
    Vec2 escape;          ///< The answer. Unit length.
};

/// The bare formula, which knows no walls and keeps no state. `side` is 1 or -1.
Result<EscapeTerms> escape_terms(Vec2 self, std::span<const Threat> threats, int side,
                                 const EvasionSettings& settings = {});

/// The body that an Evader steers.
struct Prey {
    Place position = {};
    Vec2 facing = {1, 0};  ///< The evader turns from this, so pass Evasion::facing back in.
    float radius = 0.4f;   ///< Metres.
    float max_speed = 3;   ///< Metres a second.
};

/// What an evader has decided.
struct Evasion {
    bool fleeing = false;
    Vec2 velocity;      ///< Wished, in metres a second; zero unless it is fleeing.
    Vec2 facing;        ///< Unit length. It follows the velocity at a limited rate.
    int side = 1;       ///< The formula's side, kept for the whole flight.
    EscapeTerms terms;  ///< The formula as it was last worked out.
};

/// One body's flights. A copy goes on exactly as the original does.
class Evader {
public:
    Evader();
    Evader(const Evader& other);
    Evader(Evader&& other) noexcept;
    Evader& operator=(const Evader& other);
    Evader& operator=(Evader&& other) noexcept;
    ~Evader();

    Result<> set_settings(const EvasionSettings& settings);
    [[nodiscard]] const EvasionSettings& settings() const;
    /// It is asked in place of Level::has_line_of_sight, unless it is empty.
    void set_line_of_sight(LineOfSight function);

    /// Decides the next `dt` seconds. Without a level, the ground is open and has no edge.
    Result<Evasion> update(const Prey& prey, std::span<const Threat> threats, float dt,
                           const Level* level = nullptr);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace muster
