#include "grid/routing/detour.hpp"

#include "grid/routing/follow.hpp"

namespace muster::grid {
namespace {

constexpr std::uint8_t jam_toll = 3;  // A jam is crossed this many times as slowly.
constexpr float reach_in_radii = 90;
constexpr float same_heading = 0.9f;  // A cosine.
constexpr float most_reach = 64;
constexpr int most_nodes = 2048;

struct PastTheJam {
    const Field& field;
    const Jam& jam;
    CellRect inner;

    [[nodiscard]] bool ends_at(Cell node) const {
        return !contains(inner, node) || left(node) == 0;
    }
    [[nodiscard]] Cost left(Cell node) const { return field.cost(node); }
    [[nodiscard]] std::uint8_t toll(Cell node) const {
        return jam.covers(field.ground().position(node) * field.grid->cell_size()) ? jam_toll : 1;
    }
};

}  // namespace

std::span<const Corner> DetourSearch::run(const Field& field, Cell from, float radius,
                                          float allowance, const Jam& jam) {
    const Ground ground = field.ground();
    const auto reach = static_cast<int>(std::min(reach_in_radii * radius + 1, most_reach));
    const PastTheJam quest{field, jam, inflated(rect_of(from), reach)};
    const Cost most = field.cost(from) + static_cast<Cost>(allowance) * straight_cost;
    const CellRect area = overlap(inflated(quest.inner, 1), ground.grid().rect());
    if (search_.seek(ground, from, quest, {area, most, most_nodes}) != NodeSearch::Outcome::found) {
        return {};
    }
    way_.nodes.assign(1, from);
    search_.append_way(search_.end(), way_.nodes);
    way_.pull_taut(ground, radius, static_cast<float>(in_cells(field.cost(way_.nodes.back()))));
    // A way that only skirts the crowd, to push in at its head, is the old one once it is taut.
    const Vec2 start = way_.corners.front().point;
    const Lead old = follow_field(field, from, Sight(ground, start, radius), radius, std::nullopt);
    const bool differs = way_.corners.size() > 1 && dot(unit(way_.corners[1].point - start),
                                                        unit(old.aim - start)) < same_heading;
    return differs ? way_.corners : std::span<const Corner>{};
}

}  // namespace muster::grid
