#include "tactics/building.hpp"

#include <algorithm>
#include <numeric>

#include "muster/world_mesh.hpp"
#include "support/mesh_levels.hpp"
#include "support/must.hpp"

namespace muster::indoors {
namespace {

// In metres, which are cells.
constexpr int door_width = 2;
constexpr int corridor_width = 2;
constexpr int storey_side = 25;
constexpr float storey_height = 4;

/// A column or a row of the plan.
struct Band {
    int first = 0;
    int size = 0;

    [[nodiscard]] int end() const { return first + size; }
    [[nodiscard]] bool is_corridor() const { return size == corridor_width; }
};

/// With a wall before each, and after the last.
std::vector<Band> make_bands(Layout layout, int rooms, Random& random) {
    std::vector<Band> bands;
    const auto add = [&](int size) {
        bands.push_back({bands.empty() ? 1 : bands.back().end() + 1, size});
    };
    const int corridor = layout == Layout::corridors ? 1 + random.below(rooms - 1) : -1;
    for (int room = 0; room < rooms; ++room) {
        if (room == corridor) {
            add(corridor_width);
        }
        const bool fills_up = layout == Layout::storeys && room + 1 == rooms;
        add(fills_up ? storey_side - 2 - bands.back().end()
                     : 6 + random.below(layout == Layout::storeys ? 3 : 4));
    }
    return bands;
}

/// Between two spaces of the plan.
struct Partition {
    std::array<int, 2> spaces{};
    CellRect cells;
    bool is_open = false;  ///< Both are corridor.
};

std::vector<Partition> list_partitions(const std::vector<Band>& columns,
                                       const std::vector<Band>& rows) {
    std::vector<Partition> all;
    const auto width = static_cast<int>(columns.size());
    for (int space = 0; space < width * std::ssize(rows); ++space) {
        const Band x = columns[space % width];
        const Band y = rows[space / width];
        if (space % width + 1 < width) {
            all.push_back(
                {{space, space + 1}, {x.end(), y.first, x.end() + 1, y.end()}, y.is_corridor()});
        }
        if (space / width + 1 < std::ssize(rows)) {
            all.push_back({{space, space + width},
                           {x.first, y.end(), x.end(), y.end() + 1},
                           x.is_corridor()});
        }
    }
    return all;
}

CellRect door_in(CellRect wall, Random& random) {
    if (wall.x1 - wall.x0 > 1) {
        const int x = wall.x0 + random.below(wall.x1 - wall.x0 - door_width + 1);
        return {x, wall.y0, x + door_width, wall.y1};
    }
    const int y = wall.y0 + random.below(wall.y1 - wall.y0 - door_width + 1);
    return {wall.x0, y, wall.x1, y + door_width};
}

Box2 box_of(CellRect cells, float scale) {
    const auto corner = [&](int x, int y) {
        return Vec2{static_cast<float>(x), static_cast<float>(y)} * scale;
    };
    return {corner(cells.x0, cells.y0), corner(cells.x1, cells.y1)};
}

}  // namespace

Building::Building(Layout layout, std::uint64_t seed, float scale) : scale_(scale) {
    Random random(seed);
    add_floor(layout, random);
    if (layout == Layout::storeys) {
        add_floor(layout, random);
        bake();
    }
}

void Building::add_floor(Layout layout, Random& random) {
    const std::vector<Band> columns = make_bands(layout, layout == Layout::storeys ? 3 : 4, random);
    const std::vector<Band> rows = make_bands(layout, 3, random);
    const float height = static_cast<float>(floors_.size()) * storey_height * scale_;
    Terrain& floor = floors_.emplace_back(
        must(Terrain::create(columns.back().end() + 1, rows.back().end() + 1, scale_)));
    must(floor.set_cost({0, 0, floor.width(), floor.height()}, Terrain::wall));
    for (const Band y : rows) {
        for (const Band x : columns) {
            const CellRect cells{x.first, y.first, x.end(), y.end()};
            const Box2 box = box_of(cells, scale_);
            must(floor.set_cost(cells, 1));
            if (!x.is_corridor() && !y.is_corridor()) {
                rooms_.push_back({box, height});
            } else if (x.is_corridor() != y.is_corridor()) {
                passages_.push_back(
                    {{(box.min + box.max) / 2, height}, x.is_corridor() ? Vec2{0, 1} : Vec2{1, 0}});
            }
        }
    }

    // In a random order, a partition gets a door if that joins two parts or a space has under two.
    std::vector<Partition> partitions = list_partitions(columns, rows);
    for (int left = static_cast<int>(partitions.size()); left > 1; --left) {
        std::swap(partitions[left - 1], partitions[random.below(left)]);
    }
    std::vector<int> doors(columns.size() * rows.size());
    std::vector<int> part(doors.size());
    std::iota(part.begin(), part.end(), 0);
    for (const Partition& partition : partitions) {
        const auto [a, b] = partition.spaces;
        if (!partition.is_open && part[a] == part[b] && doors[a] >= 2 && doors[b] >= 2) {
            continue;
        }
        std::ranges::replace(part, int{part[a]}, int{part[b]});
        ++doors[a];
        ++doors[b];
        const CellRect door = door_in(partition.cells, random);
        must(floor.set_cost(door, 1));
        if (const Box2 box = box_of(door, scale_); !partition.is_open) {
            passages_.push_back(
                {{(box.min + box.max) / 2, height}, b == a + 1 ? Vec2{1, 0} : Vec2{0, 1}});
        }
    }
}

/// Along each of two outer walls runs a ramp, from a door of the lower floor to one of the upper.
void Building::bake() {
    constexpr int side = storey_side;
    constexpr int landing = 5;
    constexpr int ramp_width = 3;
    const float top = storey_height * scale_;
    MeshGeometry geometry;
    for (const int y : {0, side - 1}) {
        must(floors_[0].set_cost({2, y, 2 + door_width, y + 1}, 1));
        must(floors_[1].set_cost({side - 2 - door_width, y, side - 2, y + 1}, 1));
        const int first = y == 0 ? -ramp_width : side;
        const auto add = [&](int from, int to, float low, float high) {
            testing::add_ramp(geometry, box_of({from, first, to, first + ramp_width}, scale_), low,
                              high);
        };
        add(0, landing, 0, 0);
        add(landing, side - landing, 0, top);
        add(side - landing, side, top, top);
    }
    for (const Terrain& floor : floors_) {
        const float bottom = &floor == floors_.data() ? 0 : top;
        testing::add_ramp(geometry, floor.bounds(), bottom, bottom);
        for (int y = 0; y < side; ++y) {
            for (int x = 0, first = 0; x <= side; ++x) {
                if (x < side && floor.cost({x, y}) == Terrain::wall) {
                    continue;
                }
                if (const Box2 box = box_of({first, y, x, y + 1}, scale_); x > first) {
                    testing::add_solid(geometry, {{box.min.x, bottom, box.min.y},
                                                  {box.max.x, bottom + top, box.max.y}});
                }
                first = x + 1;
            }
        }
    }
    BakeSettings settings;
    for (float* metres : {&settings.cell_size, &settings.cell_height, &settings.agent_radius,
                          &settings.agent_height, &settings.max_climb}) {
        *metres *= scale_;
    }
    settings.min_island *= scale_ * scale_;
    mesh_ = must(NavMesh::bake_with(geometry, settings, {}, {.execution = {.threads = 1}}));
}

const Level& Building::level() const {
    return mesh_ ? static_cast<const Level&>(*mesh_) : floors_[0];
}

World Building::make_world() const {
    World world = mesh_ ? World(*mesh_) : World(floors_[0]);
    must(world.set_execution({.threads = 1}));
    return world;
}

Place Building::place_in(const Room& room, Random& random) const {
    const Vec2 size = (room.box.max - room.box.min) / scale_;
    const float x = random.between(1, size.x - 1);
    return {room.box.min + Vec2{x, random.between(1, size.y - 1)} * scale_, room.height};
}

const Room& Building::any_room(Random& random) const {
    return rooms_[random.below(static_cast<int>(rooms_.size()))];
}

const Terrain& Building::floor_of(Place place) const {
    return floors_[place.height > storey_height * scale_ / 2 ? 1 : 0];
}

bool Building::is_in_view(Place from, Place to) const {
    return &floor_of(from) == &floor_of(to) && floor_of(from).sees(from, to);
}

bool Building::has_cover(Place from, Place eye, float range) const {
    const float radius = 0.4f * scale_;
    const Terrain& floor = floor_of(from);
    const int reach = static_cast<int>(range / scale_) + 1;
    const Cell middle = floor.cell_at(from.ground);
    for (int y = middle.y - reach; y <= middle.y + reach; ++y) {
        for (int x = middle.x - reach; x <= middle.x + reach; ++x) {
            const Vec2 point = floor.centre({x, y});
            const Vec2 shoulder = perp(unit(point - eye.ground)) * radius;
            if (floor.nearest_standing(point, radius, 0) && !floor.sees(eye, point + shoulder) &&
                !floor.sees(eye, point - shoulder) && !floor.sees(eye, point) &&
                floor.path_length(from.ground, point, 0.9f * radius, range)) {
                return true;
            }
        }
    }
    return false;
}

bool Building::has_way_round(const Passage& passage, Place from, float side) const {
    const Vec2 middle = passage.middle.ground;
    const Place behind{middle + passage.along * (side * 2.7f * scale_), passage.middle.height};
    World world = make_world();
    if (Terrain* const floor = world.terrain()) {
        for (int y = 0; y < floor->height(); ++y) {
            for (int x = 0; x < floor->width(); ++x) {
                if (length(floor->centre({x, y}) - middle) < 2 * scale_) {
                    must(floor->set_cost({x, y, x + 1, y + 1}, Terrain::wall));
                }
            }
        }
    } else {
        must(world.mesh().add_obstacle(
            {.position = passage.middle, .radius = 1.6f * scale_, .height = 2 * scale_}));
    }
    must(world.step(1));
    const float radius = 0.4f * scale_;
    const auto end = world.level().nearest_standing(behind, radius, scale_ / 2);
    return end && world.level().path_length(from, *end, radius, 1e9f);
}

}  // namespace muster::indoors
