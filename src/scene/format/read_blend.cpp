// The [[blend]] tables: steering behaviours and how they combine.
#include "scene/format/read.hpp"

namespace muster {
namespace {

/// A group's name, a point, or a table that says more.
Target read_target(const Value& value, const GroupIndex& groups) {
    if (value.is_text()) {
        return Target::nearest(value.at([&] { return groups.find(value.text()); }));
    }
    if (!value.is_table()) {
        return Target::at(value.point());
    }
    value.expect_keys({"at", "perceived", "offset"});
    const auto at = value.find("at");
    Target target = at ? read_target(*at, groups) : Target{};
    if (const auto perceived = value.find("perceived")) {
        target.perceived = perceived->flag();
    }
    if (const auto offset = value.find("offset")) {
        target.offset = offset->point();
    }
    return target;
}

std::string text_at(const Value& table, std::string_view key) {
    const auto value = table.find(key);
    return value ? value->text() : "";
}

std::vector<Condition> read_conditions(const Value& parent, const GroupIndex& groups) {
    std::vector<Condition> conditions;
    for (const Value& table : parent.list_at("when")) {
        Condition& condition = conditions.emplace_back();
        read_settings(table, condition, {"input", "target"});
        condition.input = table["input"].text();
        if (const auto target = table.find("target")) {
            condition.target = read_target(*target, groups);
        }
    }
    return conditions;
}

/// A value that its kind would not read is a mistake, and so is a missing target.
void check_fit(const Value& table, BehaviourKind kind) {
    Keys members{"target", "other", "path", "region", "function"};
    for (const auto& parameter : parameters<Behaviour>()) {
        members.emplace_back(parameter.name);
    }
    for (const std::string_view member : members) {
        if (const auto value = table.find(member); value && !uses_parameter(kind, member)) {
            value->reject("means nothing to the behaviour " + table["kind"].text());
        }
    }
    if (uses_parameter(kind, "target") && !table.find("target") && !table.find("path") &&
        !table.find("function")) {
        table["kind"].reject(table["kind"].text() + " needs a target");
    }
}

Box3 read_region(const Value& value) {
    const auto corners = value.list();
    if (corners.size() != 2) {
        value.reject("must be two corners: [[x0, y0], [x1, y1]]");
    }
    return {corners[0].point(), corners[1].point()};
}

Behaviour read_behaviour(const Value& table, const GroupIndex& groups) {
    Behaviour behaviour{.kind =
                            static_cast<BehaviourKind>(table["kind"].choice(behaviour_names()))};
    read_settings(table, behaviour,
                  {"kind", "target", "other", "path", "region", "function", "when", "state"});
    check_fit(table, behaviour.kind);
    if (const auto target = table.find("target")) {
        behaviour.target = read_target(*target, groups);
    }
    if (const auto other = table.find("other")) {
        behaviour.other = read_target(*other, groups);
    }
    for (const Value& point : table.list_at("path")) {
        behaviour.path.push_back(point.point());
    }
    if (const auto region = table.find("region")) {
        behaviour.region = read_region(*region);
    }
    behaviour.function = text_at(table, "function");
    behaviour.when = read_conditions(table, groups);
    behaviour.state = text_at(table, "state");
    return behaviour;
}

void read_arbiter(const Value& table, Arbiter& arbiter) {
    if (const auto name = table.find("arbiter")) {
        arbiter = static_cast<Arbiter>(name->choice(arbiter_names()));
    }
}

SteeringState read_state(const Value& table) {
    table.expect_keys({"name", "arbiter"});
    SteeringState state{table["name"].text()};
    read_arbiter(table, state.arbiter);
    return state;
}

Transition read_transition(const Value& table, const GroupIndex& groups) {
    table.expect_keys({"from", "to", "when"});
    Transition transition;
    transition.from = text_at(table, "from");
    transition.to = table["to"].text();
    transition.when = read_conditions(table, groups);
    return transition;
}

SteeringInput read_input(const Value& table) {
    table.expect_keys({"name", "initial"});
    const auto initial = static_cast<float>(table["initial"].number());
    return {table["name"].text(), initial};
}

/// A list that is given replaces the preset's.
template <class Item, class Read>
void read_list(const Value& table, std::string_view key, std::vector<Item>& items,
               const Read& read) {
    if (const auto list = table.find(key)) {
        items.clear();
        for (const Value& item : list->list()) {
            items.push_back(read(item));
        }
    }
}

}  // namespace

SteeringDef read_preset(const Value& name) {
    return must(steering_preset(preset_names()[name.choice(preset_names())]));
}

SteeringDef read_blend(const Value& table, const GroupIndex& groups) {
    table.expect_keys({"name", "preset", "arbiter", "vehicle", "perception", "behaviours", "states",
                       "transitions", "inputs"});
    const auto preset = table.find("preset");
    SteeringDef blend = preset ? read_preset(*preset) : SteeringDef{};
    blend.name = table["name"].text();
    read_arbiter(table, blend.arbiter);
    read_settings_at(table, "vehicle", blend.vehicle);
    read_settings_at(table, "perception", blend.perception);
    read_list(table, "behaviours", blend.behaviours,
              [&](const Value& item) { return read_behaviour(item, groups); });
    read_list(table, "states", blend.states, read_state);
    read_list(table, "transitions", blend.transitions,
              [&](const Value& item) { return read_transition(item, groups); });
    read_list(table, "inputs", blend.inputs, read_input);
    return blend;
}

}  // namespace muster
