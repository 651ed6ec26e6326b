// The sections of the panel that change a World or a Flock.
#include <imgui.h>

#include "muster/panel.hpp"
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "muster/world_steering.hpp"

namespace muster::panel {
namespace {

template <class Body>
bool section(const char* title, const Body& body, ImGuiTreeNodeFlags flags = 0) {
    if (!ImGui::CollapsingHeader(title, flags)) {
        return false;
    }
    ImGui::PushID(title);
    const bool changed = body();
    ImGui::PopID();
    return changed;
}

template <class Body>
bool branch(const char* title, const Body& body, ImGuiTreeNodeFlags flags = 0) {
    if (!ImGui::TreeNodeEx(title, flags)) {
        return false;
    }
    const bool changed = body();
    ImGui::TreePop();
    return changed;
}

/// Whether the library took a change. If not, its reason shows beside the pointer.
bool accepted(const Result<>& result) {
    if (!result) {
        ImGui::SetTooltip("%s", result.error().message.c_str());
    }
    return result.has_value();
}

/// For Evaders and Squads, which keep settings for each of `owners`.
template <class Settings, class System>
bool tune_each(System system, const std::vector<AgentId>& owners, const char* if_none) {
    if (owners.empty()) {
        ImGui::TextDisabled("%s", if_none);
        return false;
    }
    bool changed = false;
    for (const auto& parameter : parameters<Settings>()) {
        Settings shown = system.settings(owners.front()).value_or(Settings{});
        if (!slider(parameter, shown)) {
            continue;
        }
        for (const AgentId owner : owners) {
            Settings own = system.settings(owner).value_or(Settings{});
            changed |= parameter.set(own, parameter.get(shown)) &&
                       accepted(system.set_settings(owner, own));
        }
    }
    return changed;
}

bool choose_preset(SteeringDef& def) {
    if (!ImGui::BeginCombo("preset", "take the body of...")) {
        return false;
    }
    bool changed = false;
    for (const char* name : preset_names()) {
        if (ImGui::Selectable(name)) {
            const SteeringDef preset = *steering_preset(name);
            def.vehicle = preset.vehicle;
            def.perception = preset.perception;
            changed = true;
        }
    }
    ImGui::EndCombo();
    return changed;
}

bool tune_behaviour(Behaviour& behaviour) {
    bool changed = false;
    const Behaviour usual{.kind = behaviour.kind};
    for (const auto& parameter : parameters<Behaviour>()) {
        if (uses_parameter(behaviour.kind, parameter.name)) {
            changed |= slider(parameter, behaviour, usual);
        }
    }
    return changed;
}

bool tune_conditions(std::vector<Condition>& conditions) {
    bool changed = false;
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const std::string title = "when " + conditions[i].input + "###when" + std::to_string(i);
        changed |= branch(title.c_str(), [&] { return sliders(conditions[i]); });
    }
    return changed;
}

bool tune_definition(SteeringDef& def) {
    bool changed = choose_preset(def);
    changed |= branch("vehicle", [&] { return sliders(def.vehicle); });
    changed |= branch("perception", [&] { return sliders(def.perception); });
    int row = 0;
    for (Behaviour& behaviour : def.behaviours) {
        const Colour arrow = palette(static_cast<std::uint32_t>(row));
        ImGui::PushID(row++);
        ImGui::ColorButton("its force arrow", ImColor(arrow.r, arrow.g, arrow.b),
                           ImGuiColorEditFlags_NoTooltip,
                           {ImGui::GetTextLineHeight(), ImGui::GetTextLineHeight()});
        ImGui::SameLine();
        changed |= branch(behaviour_names()[static_cast<std::size_t>(behaviour.kind)], [&] {
            const bool tuned = tune_behaviour(behaviour);
            return tune_conditions(behaviour.when) || tuned;
        });
        ImGui::PopID();
    }
    for (Transition& transition : def.transitions) {
        const std::string title =
            (transition.from.empty() ? "any state" : transition.from) + " to " + transition.to;
        ImGui::PushID(row++);
        changed |= branch(title.c_str(), [&] { return tune_conditions(transition.when); });
        ImGui::PopID();
    }
    return changed;
}

}  // namespace

bool tune(SteeringControls& steering) {
    const std::vector<SteeringId> ids = steering.definitions();
    if (ids.empty()) {
        ImGui::TextDisabled("Nobody steers.");
        return false;
    }
    bool changed = false;
    for (const SteeringId id : ids) {
        SteeringDef def = *steering.definition(id);
        const std::string title = def.name.empty() ? "unnamed" : def.name;
        ImGui::PushID(static_cast<int>(id.index));
        changed |= branch(
            title.c_str(),
            [&] { return tune_definition(def) && accepted(steering.redefine(id, def)); },
            ids.size() == 1 ? ImGuiTreeNodeFlags_DefaultOpen : 0);
        ImGui::PopID();
    }
    changed |= branch("how often agents decide", [&] {
        SteeringSettings settings = steering.settings();
        return sliders(settings) && accepted(steering.set_settings(settings));
    });
    return changed;
}

bool tune(World& world) {
    bool changed = section(
        "Crowd",
        [&] {
            CrowdSettings settings = world.settings();
            return sliders(settings) && accepted(world.set_settings(settings));
        },
        ImGuiTreeNodeFlags_DefaultOpen);
    changed |= section("Steering", [&] {
        Steering steering = world.steering();
        return tune(steering);
    });
    changed |= section("Evasion", [&] {
        return tune_each<EvasionSettings>(world.evaders(), world.evaders().agents(),
                                          "Nobody evades.");
    });
    changed |= section("Squads", [&] {
        return tune_each<SquadSettings>(world.squads(), world.squads().targets(),
                                        "Nobody encircles.");
    });
    if (Terrain* terrain = world.terrain()) {
        changed |= section("Fields", [&] {
            FieldSettings settings = terrain->field_settings();
            return sliders(settings) && accepted(terrain->set_field_settings(settings));
        });
    }
    return changed;
}

}  // namespace muster::panel
