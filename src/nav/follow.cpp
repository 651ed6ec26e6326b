#include "nav/follow.hpp"

#include <bit>

namespace muster::nav {
namespace {

/// How far a field is followed ahead, in hops: a node near walls, and many on even ground.
constexpr int look_ahead = 24;

/// Of several equally good steps, the one that points most nearly along `wish`.
int step_toward(unsigned best_steps, Vec2 wish) {
    int chosen = std::countr_zero(best_steps);
    float most = -endless;
    for (unsigned left = std::has_single_bit(best_steps) ? 0 : best_steps; left != 0;
         left &= left - 1) {
        const int step = std::countr_zero(left);
        const float along =
            dot(corner_of(steps[step]), wish) * ((step & 1) != 0 ? 0.70710678f : 1.0f);
        if (along > most) {
            most = along;
            chosen = step;
        }
    }
    return chosen;
}

/// How many of `step` can be taken from `node` at once, without leaving the best ways.
int hop_length(const Field& field, const Ground& ground, Cell node, Cost cost, int step) {
    const Probe probe = ground.grid().probe(node);
    const Cost each = entry_weight(ground.priced(probe.soil), step) * plain_cost(step);
    for (int count = probe.even - ground.span() / 2; count > 1; count /= 2) {
        if (field.cost(node + steps[step] * count) + each * count <= cost + straight_cost / 64) {
            return count;
        }
    }
    return 1;
}

/// The turns of the way ahead.
struct Trace {
    std::array<Corner, look_ahead + 2> corners;
    std::size_t count = 0;
    bool finished = false;
};

Trace trace(const Field& field, Cell node, Reading reading, float beyond) {
    const Ground ground = field.ground();
    Trace way;
    const auto corner = [&] {
        return Corner{ground.position(node), static_cast<float>(in_cells(reading.cost)) + beyond};
    };
    way.corners[way.count++] = corner();
    int last_step = -1;
    for (int hop = 0; hop < look_ahead && reading.best_steps != 0; ++hop) {
        const int step = step_toward(reading.best_steps, corner_of(field.goals.front() - node));
        node = node + steps[step] * hop_length(field, ground, node, reading.cost, step);
        reading = field.read(node);
        // Cost is spread evenly along a leg, so on uneven ground every hop is one.
        way.count += step != last_step || !ground.prices().flat ? 1 : 0;
        way.corners[way.count - 1] = corner();
        last_step = step;
    }
    way.finished = reading.cost == 0;
    return way;
}

/// The field's cost at a point beside `node`.
float cost_beside(const Ground& ground, Cell node, Reading reading, Vec2 point) {
    const Vec2 offset = point - ground.position(node);
    float least = length(offset);
    for (unsigned left = reading.best_steps; left != 0; left &= left - 1) {
        const Vec2 step = corner_of(steps[std::countr_zero(left)]);
        least = std::min(least, length(step - offset) - length(step));
    }
    const auto weight = static_cast<float>(ground.priced(ground.grid().probe(node).soil) & 0xffU);
    return std::max(static_cast<float>(in_cells(reading.cost)) + least * weight, 0.0f);
}

Lead straight_to(const Sight& sight, Vec2 end) {
    return {end, line_cost(sight.ground(), sight.from(), end), true};
}

}  // namespace

Lead follow_field(const Field& field, Cell start, const Sight& sight, float radius,
                  std::optional<Vec2> end) {
    const Ground ground = field.ground();
    const Reading reading = field.read(start);
    const Cell goal = field.goals.front();
    const float beyond = end ? std::min(line_cost(ground, ground.position(goal), *end), 512.0f) : 0;
    const Corner first{ground.position(start), static_cast<float>(in_cells(reading.cost)) + beyond};
    // A goal in plain sight costs little more than on open ground, which spares most sweeps.
    const Cost if_open = (octile(start, goal) + 2 * straight_cost) * ground.prices().cheapest;
    if (field.goals.size() == 1 &&
        (!ground.prices().flat || reading.cost <= if_open + if_open / 16)) {
        if (const Vec2 last = end.value_or(ground.position(goal));
            can_skip(sight, first, {last, 0})) {
            return straight_to(sight, last);
        }
    }
    Trace way = trace(field, start, reading, beyond);
    if (way.finished && end) {
        way.corners[way.count++] = {*end, 0};
    }
    const Vec2 aim = aim_along(sight, radius, std::span(way.corners).first(way.count));
    if (way.finished && aim == way.corners[way.count - 1].point && !sight.in_wall()) {
        return straight_to(sight, aim);
    }
    return {aim, cost_beside(ground, start, reading, sight.from()) + beyond};
}

std::optional<Lead> follow_path(std::span<const Corner> path, std::uint32_t& next,
                                const Sight& sight, float radius) {
    const Ground& ground = sight.ground();
    const auto cost_by = [&](std::uint32_t index) {
        return line_cost(ground, sight.from(), path[index].point) + path[index].remaining;
    };
    const auto is_open = [&](std::uint32_t index) {
        return sight.reaches(path[index].point) &&
               (ground.prices().flat || cost_by(index) < endless);
    };
    const std::uint32_t before = next;
    while (next + 1 < path.size() && is_open(next + 1) &&
           (ground.prices().flat || cost_by(next + 1) <= cost_by(next) + 0.05f ||
            length(path[next].point - sight.from()) < 0.5f)) {
        ++next;
    }
    if (next == before && !is_open(next)) {
        if (next == 0 || !is_open(next - 1)) {
            return std::nullopt;
        }
        --next;
    }
    const Corner& corner = path[next];
    if (next + 1 == path.size()) {
        return straight_to(sight, corner.point);
    }
    const Vec2 aim = aim_along(sight, radius, path.subspan(next, 2));
    return Lead{aim, cost_by(next)};
}

}  // namespace muster::nav
