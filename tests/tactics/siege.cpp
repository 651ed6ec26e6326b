#include "tactics/siege.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "support/must.hpp"

namespace muster::siege {
namespace {

constexpr float dt = 1.0f / 30;
constexpr float radius = 0.4f;

/// Keeps the score as the siege goes on.
class Referee {
public:
    explicit Referee(std::size_t soldiers)
        : slots_(soldiers, -1), waits_(soldiers), moves_(soldiers) {}

    void watch_ring(float time, Vec2 target, std::span<const Vec2> soldiers) {
        const bool closed = widest_gap(target, soldiers) < degrees(90);
        outcome_.closed_at = closed ? std::min(outcome_.closed_at, time) : outcome_.closed_at;
        steps_since_ += outcome_.closed_at <= time ? 1 : 0;
        steps_closed_ += closed ? 1 : 0;
        for (std::size_t i = 0; i < soldiers.size(); ++i) {
            outcome_.nearest_pass = std::min(outcome_.nearest_pass, length(soldiers[i] - target));
            const Vec2 move = before_.empty() ? Vec2{} : soldiers[i] - before_[i];
            outcome_.reversals += dot(move, moves_[i]) < -1e-5f ? 1 : 0;
            moves_[i] = move;
        }
        before_.assign(soldiers.begin(), soldiers.end());
    }

    void watch_orders(Vec2 target, std::span<const Vec2> soldiers,
                      std::span<const SoldierOrder> orders) {
        int tokens = 0;
        for (std::size_t i = 0; i < orders.size(); ++i) {
            const SoldierOrder& order = orders[i];
            const bool blocked = ally_in_the_way(target, soldiers, i);
            outcome_.swaps += slots_[i] >= 0 && slots_[i] != order.slot ? 1 : 0;
            slots_[i] = order.slot;
            steps_in_slot_ += order.in_slot ? 1 : 0;
            steps_clear_ += order.in_slot && !blocked ? 1 : 0;
            tokens += order.may_fire ? 1 : 0;
            outcome_.blocked_tokens += order.may_fire && blocked ? 1 : 0;
            waits_[i] = order.may_fire ? 0 : waits_[i] + (order.in_slot ? dt : 0);
            outcome_.longest_wait = std::max(outcome_.longest_wait, waits_[i]);
        }
        outcome_.most_tokens = std::max(outcome_.most_tokens, tokens);
    }

    Outcome outcome() {
        outcome_.closed_share = steps_closed_ / std::max(steps_since_, 1.0f);
        outcome_.clear_share = steps_clear_ / std::max(steps_in_slot_, 1.0f);
        return outcome_;
    }

private:
    Outcome outcome_;
    std::vector<int> slots_;
    std::vector<float> waits_;
    std::vector<Vec2> moves_;
    std::vector<Vec2> before_;
    float steps_since_ = 0;
    float steps_closed_ = 0;
    float steps_in_slot_ = 0;
    float steps_clear_ = 0;
};

void move_target(World& world, AgentId target, Motion motion, float heading, float time) {
    if (motion == Motion::walking) {
        must(world.drive(target, direction_of(heading + degrees(6) * time) * 1.5f));
    } else {
        must(world.face(target,
                        direction_of(heading + (motion == Motion::spinning ? pi * time : 0))));
    }
}

}  // namespace

float widest_gap(Vec2 target, std::span<const Vec2> soldiers) {
    std::vector<float> bearings(soldiers.size());
    std::ranges::transform(soldiers, bearings.begin(),
                           [&](Vec2 at) { return angle_of(at - target); });
    std::ranges::sort(bearings);
    float widest = bearings.front() + 2 * pi - bearings.back();
    for (std::size_t i = 1; i < bearings.size(); ++i) {
        widest = std::max(widest, bearings[i] - bearings[i - 1]);
    }
    return widest;
}

bool ally_in_the_way(Vec2 target, std::span<const Vec2> soldiers, std::size_t shooter) {
    constexpr float rounding = 1e-4f;
    const Vec2 shot = target - soldiers[shooter];
    return std::ranges::any_of(soldiers, [&](Vec2 ally) {
        const Vec2 offset = ally - soldiers[shooter];
        const Vec2 local{dot(unit(shot), offset), std::abs(cross(unit(shot), offset))};
        return local.x > rounding && local.x < length(shot) - rounding &&
               (local.y < radius + 0.3f - rounding || angle_of(local) < degrees(15) - rounding);
    });
}

std::vector<Recruit> muster_squad(World& world, Vec2 centre, const Rules& rules,
                                  std::uint64_t seed) {
    Random random(seed, 1);
    const Vec2 side = direction_of(random.between(-pi, pi));
    std::vector<Recruit> recruits;
    for (int i = 0; i < rules.soldiers; ++i) {
        const float across =
            1.2f * (static_cast<float>(i) - static_cast<float>(rules.soldiers - 1) / 2);
        const Vec2 position = centre + side * random.between(20, 21) + perp(side) * across;
        const AgentId id =
            world.add_agent({.position = position, .radius = radius, .max_speed = rules.speed})
                .value();
        recruits.push_back({id, rules.role.value_or(static_cast<Role>(random.below(4)))});
    }
    return recruits;
}

Outcome play(const Rules& rules, std::uint64_t seed) {
    constexpr Vec2 centre{48, 48};
    World world(Terrain::create(96, 96).value());
    must(world.set_execution({.threads = 1}));
    const AgentId target = world.add_agent({.position = centre, .priority = 8}).value();
    const auto recruits = muster_squad(world, centre, rules, seed);
    for (const Recruit& recruit : recruits) {
        must(rules.chase ? world.seek(recruit.agent, target)
                         : world.squads().encircle(recruit.agent, target, recruit.role));
    }

    const float heading = Random(seed, 2).between(-pi, pi);
    Referee referee(recruits.size());
    std::vector<Vec2> positions(world.index_count());
    std::vector<SoldierOrder> orders(rules.chase ? 0 : recruits.size());
    for (int step = 1; static_cast<float>(step) * dt <= rules.duration; ++step) {
        const float time = static_cast<float>(step) * dt;
        move_target(world, target, rules.motion, heading, time);
        must(world.step(dt));
        must(world.read_positions(positions));
        for (std::size_t i = 0; i < orders.size(); ++i) {
            orders[i] = world.squads().order(recruits[i].agent).value();
        }
        referee.watch_ring(time, positions[0], std::span(positions).subspan(1));
        referee.watch_orders(positions[0], std::span(positions).subspan(1), orders);
    }
    return referee.outcome();
}

}  // namespace muster::siege
