#include "scene/files/output_file.hpp"
#include "scene/format/names.hpp"
#include "scene/format/write.hpp"

namespace muster {
namespace {

std::string place_text(Place place) {
    return point_text({place.ground.x, place.ground.y, place.height});
}

std::string places_text(const std::vector<Place>& places) {
    return list_text(places, place_text, 4);
}

struct OrderWriter {
    Fields& fields;

    void operator()(order::Idle /*idle*/) const {}
    void operator()(const order::Goal& goal) const { fields.add("goal", place_text(goal.point)); }
    void operator()(const order::Goals& goals) const {
        fields.add("goals", places_text(goals.points));
    }
    void operator()(const order::Route& route) const {
        fields.add("route", places_text(route.waypoints)).add_unless("loop", route.loop, false);
    }
    void operator()(const order::Seek& seek) const { fields.add_text("seek", seek.group); }
    void operator()(const order::Pursue& pursue) const { fields.add_text("pursue", pursue.group); }
    void operator()(const order::Evade& evade) const {
        fields.add("evade", list_text(evade.groups, toml_string));
    }
    void operator()(const order::Encircle& encircle) const {
        fields.add_text("encircle", encircle.group)
            .add_text("role", name_of(encircle.role, role_names))
            .add_unless("health", encircle.health, 1.0f);
    }
    void operator()(const order::Steer& steer) const { fields.add_text("steer", steer.blend); }
};

Fields group_fields(const SceneGroup& group, const SceneLevel& level) {
    const AgentDef& agent = group.agent;
    const AgentDef usual;
    Fields fields;
    fields.add_text_unless("name", group.name)
        .add("radius", agent.radius)
        .add("max_speed", agent.max_speed)
        .add_unless("max_accel", agent.max_accel, usual.max_accel)
        .add_unless("priority", agent.priority, usual.priority)
        .add_text_unless("mobility", name_of(agent.mobility, mobility_names),
                         name_of(usual.mobility, mobility_names))
        .add_unless("solid", agent.solid, usual.solid)
        .add_unless("layers", agent.layers, usual.layers)
        .add_unless<int>("team", agent.team, usual.team)
        .add_unless("flies", agent.flies, usual.flies)
        .add_unless("turn_rate", agent.turn_rate, usual.turn_rate)
        .add_unless("turn_radius", agent.turn_radius, usual.turn_radius)
        .add_text_unless("movement_class", class_name(level, agent.movement_class), default_class);
    std::visit(OrderWriter{fields}, group.order);
    fields.add_unless("hold", group.holds, false);
    if (group.within) {
        fields.add("within", *group.within);
    }
    for (const auto& [key, value] : {std::pair{"goal_size", group.goal_size},
                                     {"facing", agent.facing},
                                     {"end_facing", group.end_facing}}) {
        if (value != Vec2{}) {
            fields.add(key, place_text(value));
        }
    }
    if (group.formation) {
        fields.add_text("formation", name_of(*group.formation, formation_names))
            .add_unless("formation_width", group.formation_width, 0.0f)
            .add_unless("formation_spacing", group.formation_spacing, Formation{}.spacing)
            .add_unless("echelon", group.echelon, 0);
    }
    return fields.add("positions", places_text(group.positions));
}

Fields event_fields(const SceneEvent& event, const std::vector<SceneGroup>& groups) {
    Fields fields;
    fields.add("time", event.time);
    if (event.shoved) {
        const auto index = static_cast<std::size_t>(*event.shoved);
        return fields.add_text("shove", index < groups.size() ? groups[index].name : "")
            .add("velocity", place_text(event.velocity));
    }
    if (event.box) {
        return fields.add_table(event.cost == Terrain::wall ? "block" : "open",
                                Fields()
                                    .add("min", mesh_point_text(event.box->min))
                                    .add("max", mesh_point_text(event.box->max)));
    }
    if (event.cost == Terrain::wall) {
        return fields.add("block", cells_text(event.area));
    }
    return fields.add("open", cells_text(event.area)).add_unless<int>("cost", event.cost, 1);
}

Fields obstacle_fields(const Obstacle& obstacle) {
    Fields fields;
    fields.add("centre", point_text(obstacle.centre));
    return obstacle.radius == 0 ? fields.add("half_size", point_text(obstacle.half_size))
                                : fields.add("radius", obstacle.radius);
}

std::string scene_text(const Scene& scene, const std::filesystem::path& folder) {
    std::string text = fmt::format("format = {}\nduration = {}\nrate = {}\n", scene_format,
                                   scene.duration, scene.rate);
    text += level_fields(scene.level, folder).under("[level]");
    text += movement_text(scene.level);
    text += Fields().add_settings(scene.crowd).under("[crowd]");
    text += Fields().add_settings(scene.evasion).under("[evasion]");
    text += Fields().add_settings(scene.squad).under("[squad]");
    text += Fields()
                .add_settings(scene.steering)
                .add_list("points_of_interest", scene.points_of_interest, point_text)
                .under("[steering]");
    for (const Obstacle& obstacle : scene.obstacles) {
        text += obstacle_fields(obstacle).under("[[obstacle]]");
    }
    for (const SteeringDef& blend : scene.blends) {
        text += blend_fields(blend, scene.groups).under("[[blend]]");
    }
    for (const SceneGroup& group : scene.groups) {
        text += group_fields(group, scene.level).under("[[group]]");
    }
    for (const SceneEvent& event : scene.events) {
        text += event_fields(event, scene.groups).under("[[event]]");
    }
    return text;
}

}  // namespace

std::string point_text(Vec3 point) {
    return point.z == 0 ? fmt::format("[{}, {}]", point.x, point.y)
                        : fmt::format("[{}, {}, {}]", point.x, point.y, point.z);
}

std::string cells_text(CellRect cells) {
    return fmt::format("[{}, {}, {}, {}]", cells.x0, cells.y0, cells.x1, cells.y1);
}

Result<> save_scene(const std::filesystem::path& path, const Scene& scene) {
    return attempt([&] {
        OutputFile file(path);
        const auto folder = path.has_parent_path() ? path.parent_path() : ".";
        file.write(within(path.string() + " is not saved", [&] {
            std::string text = scene_text(scene, folder);
            // A good file must never give way to one that does not load.
            must(parse_scene(text, folder));
            return text;
        }));
        file.commit();
    });
}

}  // namespace muster
