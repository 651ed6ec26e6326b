// Where agents stand or go: a list of points, a block or a ring.
#include <cmath>

#include "core/float_mode.hpp"
#include "core/trig.hpp"
#include "muster/limits.hpp"
#include "scene/format/read.hpp"

namespace muster {
namespace {

/// In radii, from one agent's centre to the next.
constexpr float usual_spacing = 3;

float length_at(const Value& shape, std::string_view key, float usual) {
    const auto value = shape.find(key);
    return value ? static_cast<float>(value->number(0, limits::coordinate)) : usual;
}

std::vector<Place> block(const Value& shape, std::size_t count, float radius) {
    const Place centre = shape["block"].place();
    const float spacing = length_at(shape, "spacing", usual_spacing * radius);
    const auto given = shape.find("columns");
    const std::size_t columns =
        std::min(count, given ? static_cast<std::size_t>(given->whole(1, limits::agents))
                              : static_cast<std::size_t>(std::ceil(std::sqrt(count))));
    const auto cell = [&](std::size_t i) {
        const std::size_t row = i / columns;
        return Vec2{static_cast<float>(i % columns), static_cast<float>(row)};
    };
    const Vec2 middle = Vec2{cell(columns - 1).x, cell(count - 1).y} / 2;
    std::vector<Place> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        places[i] = {centre.ground + (cell(i) - middle) * spacing, centre.height};
    }
    return places;
}

std::vector<Place> ring(const Value& shape, std::size_t count, float radius) {
    const Place centre = shape["ring"].place();
    const float turn = 2 * pi / static_cast<float>(count);
    const float chord = length(direction_of(turn) - Vec2{1, 0});  // Of a ring of radius 1.
    const float size = length_at(shape, "radius", count > 1 ? usual_spacing * radius / chord : 0);
    const auto given = shape.find("angle");
    const float first = given ? static_cast<float>(given->number(-2 * pi, 2 * pi)) : 0;
    std::vector<Place> places(count);
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 outward = direction_of(first + turn * static_cast<float>(i));
        places[i] = {centre.ground + outward * size, centre.height};
    }
    return places;
}

void check_room(const Value& value, std::size_t count, std::size_t room) {
    if (count > room) {
        refuse(ErrorCode::limit_exceeded, "line {}: {} makes more agents than the limit of {}",
               value.line(), value.key(), limits::agents);
    }
}

std::vector<Place> read_shape(const Value& shape, float radius, std::size_t room,
                              std::optional<std::size_t> usual_count) {
    shape.expect_keys({"block", "ring", "count", "columns", "spacing", "radius", "angle"});
    const auto kind = shape.one_of({"block", "ring"});
    if (!kind) {
        shape.reject("needs the key 'block' or 'ring', with the shape's centre");
    }
    const bool is_block = kind->key() == "block";
    shape.only_if(is_block, "columns", "a block");
    shape.only_if(is_block, "spacing", "a block");
    shape.only_if(!is_block, "radius", "a ring");
    shape.only_if(!is_block, "angle", "a ring");
    const std::size_t count = usual_count && !shape.find("count")
                                  ? *usual_count
                                  : shape["count"].whole(0, limits::agents);
    check_room(shape, count, room);
    if (count == 0) {
        return {};
    }
    const FloatMode mode;
    return is_block ? block(shape, count, radius) : ring(shape, count, radius);
}

}  // namespace

std::vector<Place> read_places(const Value& value, float radius, std::size_t room,
                               std::optional<std::size_t> usual_count) {
    if (value.is_table()) {
        return read_shape(value, radius, room, usual_count);
    }
    const std::vector<Value> points = value.list();
    check_room(value, points.size(), room);
    std::vector<Place> places;
    places.reserve(points.size());
    for (const Value& point : points) {
        places.push_back(point.place());
    }
    return places;
}

}  // namespace muster
