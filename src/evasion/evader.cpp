// The public face of evasion: checks the arguments, and calls the rest.
#include <algorithm>
#include <iterator>
#include <vector>

#include "core/check_limits.hpp"
#include "core/float_mode.hpp"
#include "evasion/check_body.hpp"
#include "evasion/flight.hpp"
#include "evasion/formula.hpp"
#include "evasion/open_ground.hpp"
#include "muster/evasion.hpp"

namespace muster {
namespace {

Result<> check_threats(std::span<const Threat> threats) {
    for (const Threat& threat : threats) {
        MUSTER_TRY(check_body("a threat's", {.position = threat.position,
                                             .velocity = threat.velocity,
                                             .max_speed = threat.max_speed}));
    }
    return {};
}

}  // namespace

Result<EscapeTerms> escape_terms(Vec2 self, std::span<const Threat> threats, int side,
                                 const EvasionSettings& settings) {
    const FloatMode mode;
    MUSTER_TRY(check_point("self", self));
    MUSTER_TRY(check_threats(threats));
    MUSTER_TRY(validate(settings));
    if (side != 1 && side != -1) {
        return fail(ErrorCode::invalid_argument,
                    "side must be 1 or -1, but is " + number_text(side));
    }
    return evasion::work_out(self, threats, side, settings);
}

struct Evader::State {
    EvasionSettings settings;
    evasion::Flight flight;
    std::vector<Threat> alarming;
};

Evader::Evader() : state_(std::make_unique<State>()) {}
Evader::Evader(const Evader& other) : state_(std::make_unique<State>(*other.state_)) {}
Evader::Evader(Evader&& other) noexcept = default;
Evader& Evader::operator=(const Evader& other) {
    return *this = Evader(other);
}
Evader& Evader::operator=(Evader&& other) noexcept = default;
Evader::~Evader() = default;

Result<> Evader::set_settings(const EvasionSettings& settings) {
    return validate(settings).map([&] { state_->settings = settings; });
}

const EvasionSettings& Evader::settings() const {
    return state_->settings;
}

Result<Evasion> Evader::update(const Prey& prey, std::span<const Threat> threats, float dt,
                               const Level* level) {
    const FloatMode mode;
    MUSTER_TRY(check_body("the prey's", {.position = prey.position,
                                         .facing = prey.facing,
                                         .radius = prey.radius,
                                         .max_speed = prey.max_speed}));
    MUSTER_TRY(check_threats(threats));
    MUSTER_TRY(check_step(dt));

    const Level& ground = or_open_ground(level);
    state_->alarming.clear();
    std::ranges::copy_if(threats, std::back_inserter(state_->alarming), [&](const Threat& threat) {
        return evasion::alarms(threat, prey, ground, state_->settings);
    });
    return state_->flight.update({prey, state_->alarming, ground, state_->settings}, dt);
}

}  // namespace muster
