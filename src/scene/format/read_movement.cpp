// What a grid holds besides its costs: currents, movement classes and search budgets.
#include <algorithm>

#include "muster/limits.hpp"
#include "scene/format/names.hpp"
#include "scene/format/read.hpp"

namespace muster {
namespace {

constexpr int steepest_current = 31;

void read_currents(const Value& level, Terrain& terrain) {
    AreaReader areas(terrain.width(), terrain.height());
    for (const Value& table : level.list_at("currents")) {
        table.expect_keys({"cells", "toward", "against"});
        const CellRect cells = areas.read(table["cells"]);
        const auto toward = static_cast<Compass>(table["toward"].choice(compass_names));
        const auto against = static_cast<std::uint8_t>(table["against"].whole(0, steepest_current));
        table.at([&] { must(terrain.set_current(cells, {toward, against})); });
    }
}

MovementClass read_class(const Value& table) {
    MovementClass movement;
    if (const auto radius = table.find("radius")) {
        movement.radius = radius->number(0, limits::max_radius);
    }
    for (const Value& price : table.list_at("costs")) {
        price.expect_keys({"ground", "cost"});
        const std::int64_t ground = price["ground"].whole(1, 255);
        movement.costs[ground] = price["cost"].whole(0, 255);
    }
    return movement;
}

void read_classes(const Value& root, Terrain& terrain, std::vector<std::string>& names) {
    for (const Value& table : root.list_at("movement_class")) {
        table.expect_keys({"name", "radius", "costs"});
        const std::string& name = table["name"].text();
        const MovementClass movement = read_class(table);
        if (name == default_class) {
            table.at([&] { must(terrain.set_movement_class(0, movement)); });
        } else if (std::ranges::find(names, name) == names.end()) {
            table.at([&] { must(terrain.add_movement_class(movement)); });
            names.push_back(name);
        } else {
            table["name"].reject("is the name of another movement class too");
        }
    }
}

}  // namespace

void read_movement(const Value& root, SceneLevel& level) {
    root.only_if(level.terrain.has_value(), "movement_class", "a grid level");
    root.only_if(level.terrain.has_value(), "fields", "a grid level");
    if (level.terrain) {
        FieldSettings settings;
        read_settings_at(root, "fields", settings);
        must(level.terrain->set_field_settings(settings));
        read_currents(root["level"], *level.terrain);
        level.class_names = {default_class};
        read_classes(root, *level.terrain, level.class_names);
    }
}

}  // namespace muster
