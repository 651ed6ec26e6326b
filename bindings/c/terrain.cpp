// Grids: their edits, movement classes and flow fields.
#include <limits>

#include "object.hpp"

using namespace muster;
using namespace muster::c;

static_assert(static_cast<int>(Compass::north_east) == MUSTER_COMPASS_NORTH_EAST);

namespace {

MovementClass movement(float radius, const uint8_t* costs, size_t count) {
    MovementClass result{.radius = radius};
    must(check_range("the number of costs", static_cast<double>(count), 0,
                     static_cast<double>(result.costs.size())));
    std::copy_n(array(costs, count, "costs").begin(), count, result.costs.begin());
    return result;
}

FlowField& field_of(const muster_field* field) {
    return as<FlowField>(field, "a field");
}

}  // namespace

muster_result muster_terrain_create(muster_grid_size size, const uint8_t costs[],
                                    size_t costs_count, muster_terrain** out) {
    return give(out, [&] {
        const auto cells = array(costs, costs_count, "costs");
        return make(must(cells.empty()
                             ? Terrain::create(size.width, size.height, size.cell_size)
                             : Terrain::create(size.width, size.height, cells, size.cell_size)));
    });
}

muster_result muster_terrain_size(const muster_terrain* terrain, muster_grid_size* out) {
    return give(out, [&] {
        const Terrain& t = terrain_of(terrain);
        return muster_grid_size{t.width(), t.height(), t.cell_size()};
    });
}

muster_result muster_terrain_cost(const muster_terrain* terrain, muster_cell cell, int32_t* out) {
    return give(out, [&] { return terrain_of(terrain).cost(from_c(cell)); });
}

muster_result muster_terrain_set_cost(muster_terrain* terrain, muster_cell_rect area,
                                      int32_t cost) {
    return call([&] { return terrain_of(terrain).set_cost(from_c(area), byte(cost, "cost")); });
}

muster_result muster_terrain_set_current(muster_terrain* terrain, muster_cell_rect area,
                                         muster_compass toward, int32_t against) {
    return call([&] {
        return terrain_of(terrain).set_current(
            from_c(area), {up_to(Compass::north_east, toward, "toward"), byte(against, "against")});
    });
}

muster_result muster_terrain_add_movement_class(muster_terrain* terrain, float radius,
                                                const uint8_t costs[], size_t costs_count,
                                                int32_t* out) {
    return give(out, [&] {
        return must(terrain_of(terrain).add_movement_class(movement(radius, costs, costs_count)));
    });
}

muster_result muster_terrain_set_movement_class(muster_terrain* terrain, int32_t movement_class,
                                                float radius, const uint8_t costs[],
                                                size_t costs_count) {
    return call([&] {
        return terrain_of(terrain).set_movement_class(byte(movement_class, "movement_class"),
                                                      movement(radius, costs, costs_count));
    });
}

muster_result muster_field_create(const muster_terrain* terrain, const muster_cell goals[],
                                  size_t goals_count, int32_t movement_class, muster_field** out) {
    return give(out, [&] {
        const FieldDef def{from_c(goals, goals_count, "goals"),
                           byte(movement_class, "movement_class")};
        return make(must(FlowField::build(terrain_of(terrain), def)));
    });
}

muster_result muster_field_repair(muster_field* field, const muster_terrain* terrain) {
    return call([&] { return field_of(field).repair(terrain_of(terrain)); });
}

muster_result muster_field_integration(const muster_field* field, muster_cell cell, double* out) {
    return give(out, [&] {
        return field_of(field)
            .integration(from_c(cell))
            .value_or(std::numeric_limits<double>::infinity());
    });
}

muster_result muster_field_sample_at(const muster_field* field, muster_vec2 position,
                                     muster_field_sample* out) {
    return give(out, [&] {
        must(check_point("position", from_c(position)));
        const auto way = field_of(field).sample(from_c(position));
        return way ? muster_field_sample{to_c(way->direction), to_c(way->aim), way->remaining, true}
                   : muster_field_sample{};
    });
}
