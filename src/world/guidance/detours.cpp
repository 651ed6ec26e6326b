// Tells the navigator where the crowd is in an agent's way, so that it can lead the agent round.
#include "crowd/rank.hpp"
#include "world/state.hpp"

namespace muster {
namespace {

constexpr std::uint8_t most_vain_searches = 15;
constexpr float jam_room = 2;  // Radii; a point this near to a body is in its jam.

/// Those under way who are held up, or who are bound elsewhere.
class CrowdJam final : public Jam {
public:
    CrowdJam(const CrowdStep& step, std::size_t slot) : step_(step), slot_(slot) {}

    [[nodiscard]] bool covers(Vec2 point) const override {
        return step_.grid.any_near(step_.bodies, point, jam_room * step_.bodies.radius[slot_],
                                   [&](std::uint32_t other) { return holds_up(other); });
    }

private:
    [[nodiscard]] bool holds_up(std::size_t other) const {
        const Bodies& b = step_.bodies;
        return other != slot_ && (b.layers[other] & b.layers[slot_]) != 0 &&
               b.standing[other] > rank::returning &&
               (b.stream[other] != b.stream[slot_] ||
                dot(b.velocity(other), b.intent(other)) < 0.5f * b.max_speed[other]);
    }

    const CrowdStep& step_;
    std::size_t slot_;
};

}  // namespace

void try_detour(WorldState& state, const CrowdStep& step, std::size_t slot, int& budget) {
    OrderState& order = state.order_at(slot);
    const float allowance = step.settings.detour * state.bodies.radius[slot];
    if (state.navigator->detour(order.route, state.bodies.place(slot), allowance,
                                CrowdJam(step, slot), budget)) {
        order.forget_progress();
    } else {
        order.vain_searches += order.vain_searches < most_vain_searches ? 1 : 0;
    }
}

}  // namespace muster
