#include "nav/walls.hpp"

namespace muster::nav {
namespace {

/// A ray has this radius, so that it cannot slip between two cells that touch at a corner.
float ray_radius(Vec2 point) {
    return 0.25f * skin_at(point);
}

int sign(int value) {
    return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}

Ground::Nearest nearest_cell(const Ground& ground, Vec2 point, float range, bool blocked) {
    return ground.nearest(point, range, blocked, [&](Cell cell, float /*least*/) {
        return length(offset_to(rect_of(cell), point));
    });
}

/// The unit vector from `point` to the nearest point of another cell than its own.
Vec2 toward(Cell cell, Vec2 point) {
    return unit(offset_to(rect_of(cell), point), unit(corner_of(cell - cell_under(point)), {1, 0}));
}

WallContact way_out(const Ground& ground, Vec2 point, float radius) {
    const auto exit = nearest_cell(ground, point, endless, false);
    if (!exit.cell) {
        return {{1, 0}, -radius};
    }
    return {-toward(*exit.cell, point), -exit.distance - radius};
}

/// When a point that starts at 0 comes within `reach` of `offset`, along one axis.
float entry(float offset, float reach, float speed) {
    return speed != 0 ? (offset - std::copysign(reach, speed)) / speed : -endless;
}

/// From a cell's centre to its corner on that side.
Vec2 half_toward(Vec2 side) {
    return {std::copysign(0.5f, side.x), std::copysign(0.5f, side.y)};
}

/// Where a disc that is heading into `cell` first touches it.
WallHit first_touch(Cell cell, Vec2 from, Vec2 direction, float radius) {
    if (length(offset_to(rect_of(cell), from)) <= radius) {
        return {0, -toward(cell, from)};
    }
    const Vec2 centre = corner_of(cell) - from + Vec2{0.5f, 0.5f};

    const float across = entry(centre.x, 0.5f + radius, direction.x);
    const float down = entry(centre.y, 0.5f + radius, direction.y);
    const float distance = std::max({across, down, 0.0f});
    const Vec2 at = direction * distance - centre;
    if (std::abs(at.x) <= 0.5f || std::abs(at.y) <= 0.5f) {
        return {distance, across > down ? Vec2{-std::copysign(1.0f, direction.x), 0}
                                        : Vec2{0, -std::copysign(1.0f, direction.y)}};
    }
    const Vec2 corner = centre + half_toward(at);
    const float aside = cross(direction, corner);
    const float back = std::sqrt(std::max(radius * radius - aside * aside, 0.0f));
    return {std::max(dot(direction, corner) - back, 0.0f),
            unit(direction * -back - perp(direction) * aside, -direction)};
}

}  // namespace

float quick_clearance(const Ground& ground, Vec2 point) {
    const Cell cell = cell_under(point);
    const Probe probe = ground.grid().probe(cell);
    if (ground.blocks(probe.soil)) {
        return 0;
    }
    const Vec2 within = point - corner_of(cell);
    return static_cast<float>(probe.even) +
           std::min(std::min(within.x, 1 - within.x), std::min(within.y, 1 - within.y));
}

float clearance(const Ground& ground, Vec2 point, float range) {
    if (quick_clearance(ground, point) >= range) {
        return range;
    }
    if (ground.blocks(cell_under(point))) {
        return 0;
    }
    if (range > 2) {
        return nearest_cell(ground, point, range, true).distance;
    }
    float least = range * range;
    ground.any_wall(rect_around(point, range), [&](Cell cell) {
        const Vec2 offset = offset_to(rect_of(cell), point);
        least = std::min(least, dot(offset, offset));
        return false;
    });
    return least < range * range ? std::sqrt(least) : range;
}

void wall_contacts(const Ground& ground, Vec2 point, float radius, float range,
                   std::vector<WallContact>& out) {
    const Cell home = cell_under(point);
    if (ground.blocks(home)) {
        out.push_back(way_out(ground, point, radius));
        return;
    }
    const CellRect area =
        overlap(rect_around(point, radius + range), grown(ground.grid().rect(), 1));
    ground.any_wall(area, [&](Cell cell) {
        // A cell behind another wall cell lies wholly beyond that one's half-plane.
        const Cell back{sign(home.x - cell.x), sign(home.y - cell.y)};
        const bool hidden = (back.x != 0 && ground.blocks(Cell{cell.x + back.x, cell.y})) ||
                            (back.y != 0 && ground.blocks(Cell{cell.x, cell.y + back.y}));
        if (!hidden) {
            const float gap = length(offset_to(rect_of(cell), point)) - radius;
            if (gap < range) {
                out.push_back({toward(cell, point), gap});
            }
        }
        return false;
    });
}

Sight::Sight(const Ground& ground, Vec2 from, float radius)
    : ground_(&ground), from_(from), in_wall_(ground.blocks(cell_under(from))) {
    if (in_wall_) {
        return;
    }
    const float skin = skin_at(from);
    const float room = clearance(ground, from, std::max(radius, skin));
    radius_ = std::max(room - skin, ray_radius(from));
    if (room < skin) {
        const Vec2 first = corner_of(cell_under(from));
        from_ = {std::clamp(from.x, first.x + skin, first.x + 1 - skin),
                 std::clamp(from.y, first.y + skin, first.y + 1 - skin)};
    }
}

bool Sight::runs_into(Cell cell, Vec2 move) const {
    const Vec2 centre = corner_of(cell) - from_ + Vec2{0.5f, 0.5f};
    const float squared = dot(move, move);
    const float aside = cross(move, centre);
    const float spread = 0.5f * (std::abs(move.x) + std::abs(move.y));
    const float miss = std::abs(aside) - spread;
    if (miss > 0 && miss * miss >= radius_ * radius_ * squared) {
        return false;
    }
    // The share of the move at which the line enters the cell, or else passes its nearest corner.
    const Vec2 inward = perp(move) * -aside;
    const float along =
        miss > 0 ? dot(centre + half_toward(inward), move) / squared
                 : std::max(entry(centre.x, 0.5f, move.x), entry(centre.y, 0.5f, move.y));
    if (along >= 0 && along <= 1) {
        return true;
    }
    const Vec2 offset = offset_to(rect_of(cell), from_ + move);
    return along > 0 && dot(offset, offset) < radius_ * radius_;
}

bool Sight::reaches(Vec2 to) const {
    if (in_wall_ || (blocker_ && runs_into(*blocker_, to - from_))) {
        return false;
    }
    return !any_hit(to, [&](Cell cell) {
        blocker_ = cell;
        return true;
    });
}

std::optional<WallHit> sweep(const Ground& ground, Vec2 from, Vec2 direction, float distance,
                             float radius) {
    const Sight sight(ground, from, radius);
    if (sight.in_wall()) {
        return WallHit{0, -way_out(ground, from, 0).normal};
    }
    const CellRect all = ground.grid().rect();
    distance = std::min(distance, static_cast<float>(all.x1 + all.y1));
    const float touching = std::min(radius, sight.radius() + skin_at(from));
    std::optional<WallHit> first;
    sight.any_hit(sight.from() + direction * distance, [&](Cell cell) {
        const WallHit hit = first_touch(cell, sight.from(), direction, touching);
        if (!first || hit.distance < first->distance) {
            first = WallHit{std::min(hit.distance, distance), hit.normal};
        }
        return hit.distance > first->distance + 4 * radius + 4;
    });
    return first;
}

float line_cost(const Ground& ground, Vec2 from, Vec2 to, unsigned ceiling) {
    const float size = length(to - from);
    if (ground.prices().flat) {
        return size * static_cast<float>(ground.prices().cheapest);
    }
    const Vec2 heading = unit(to - from, {1, 0});
    const auto exit_along = [](int cell, int even, float start, float speed) {
        const int edge = speed > 0 ? cell + even + 1 : cell - even;
        return speed != 0 ? (static_cast<float>(edge) - start) / speed : endless;
    };
    const float nudge = 2 * skin_at(from) + 2 * skin_at(to);
    float cost = 0;
    for (float done = 0; done < size;) {
        const Cell cell = cell_under(from + heading * std::min(done + nudge, size));
        const Probe probe = ground.grid().probe(cell);
        const Soil soil = ground.priced(probe.soil);
        const int with = soil >> 8 & 7;
        const bool against = dot(heading, corner_of(steps[with])) < -0.05f;
        const unsigned weight = entry_weight(soil, against ? opposite(with) : with);
        if ((weight == 0 && soil != 0) || (soil & 0xffU) > ceiling) {
            return endless;
        }
        const float exit = std::min(exit_along(cell.x, probe.even, from.x, heading.x),
                                    exit_along(cell.y, probe.even, from.y, heading.y));
        const float until = std::min(std::max(exit, done + nudge), size);
        cost += (until - done) * static_cast<float>(weight);
        done = until;
    }
    return cost;
}

bool is_direct(const Ground& ground, Vec2 from, Vec2 to, float radius) {
    const Grid::Prices prices = ground.prices();
    return Sight(ground, from, radius).reaches(to) &&
           (prices.flat || line_cost(ground, from, to) <=
                               1.001f * length(to - from) * static_cast<float>(prices.cheapest));
}

}  // namespace muster::nav
