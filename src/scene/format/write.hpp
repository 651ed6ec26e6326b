// The writers of a scene file's parts.
#pragma once

#include <fmt/format.h>

#include "muster/scene.hpp"
#include "scene/format/value.hpp"

namespace muster {

std::string point_text(Vec3 point);
/// Of a point with y up.
std::string mesh_point_text(Vec3 point);
std::string cells_text(CellRect cells);

template <class Enum>
std::string name_of(Enum value, std::span<const char* const> names) {
    const auto index = static_cast<std::size_t>(value);
    return index < names.size() ? names[index] : std::to_string(index);
}

/// A list with `text(item)` for each item, and `each_line` of them on a line; 0 puts all on one.
template <class Items, class Text>
std::string list_text(const Items& items, const Text& text, std::size_t each_line = 0) {
    const bool one_line =
        each_line == 0 || items.empty() || (each_line > 1 && items.size() <= each_line);
    std::string list = "[";
    for (std::size_t i = 0; i < items.size(); ++i) {
        list += i > 0 ? "," : "";
        list += !one_line && i % each_line == 0 ? "\n  " : i > 0 ? " " : "";
        list += text(items[i]);
    }
    return list + (one_line ? "]" : ",\n]");
}

template <class Settings>
inline const Settings defaults{};

/// The keys of one table, with their values as TOML spells them.
class Fields {
public:
    template <class T>
    Fields& add(std::string_view key, const T& value) {
        lines_.push_back(fmt::format("{} = {}", key, value));
        return *this;
    }
    template <class T>
    Fields& add_unless(std::string_view key, const T& value, const T& usual) {
        return value == usual ? *this : add(key, value);
    }
    Fields& add_text(std::string_view key, const std::string& text) {
        return add(key, toml_string(text));
    }
    Fields& add_text_unless(std::string_view key, const std::string& text,
                            const std::string& usual = {}) {
        return text == usual ? *this : add_text(key, text);
    }
    /// Leaves out an empty list.
    template <class Items, class Text>
    Fields& add_list(std::string_view key, const Items& items, const Text& text,
                     std::size_t each_line = 0) {
        return items.empty() ? *this : add(key, list_text(items, text, each_line));
    }
    /// Leaves out an empty table.
    Fields& add_table(std::string_view key, const Fields& table) {
        return table.lines_.empty() ? *this : add(key, table.in_braces());
    }
    /// Adds the parameters that differ from `usual`.
    template <class Settings>
    Fields& add_settings(const Settings& settings, const Settings& usual = defaults<Settings>) {
        for (const auto& parameter : parameters<Settings>()) {
            const double value = parameter.get(settings);
            if (value == parameter.get(usual)) {
                continue;
            }
            if (std::holds_alternative<bool Settings::*>(parameter.member)) {
                add(parameter.name, value != 0);
            } else if (std::holds_alternative<int Settings::*>(parameter.member)) {
                add(parameter.name, static_cast<int>(value));
            } else {
                add(parameter.name, static_cast<float>(value));
            }
        }
        return *this;
    }

    [[nodiscard]] std::string in_braces() const {
        return lines_.empty() ? "{}" : fmt::format("{{ {} }}", fmt::join(lines_, ", "));
    }
    /// Nothing, for an empty table.
    [[nodiscard]] std::string under(std::string_view header) const {
        return lines_.empty() ? "" : fmt::format("\n{}\n{}\n", header, fmt::join(lines_, "\n"));
    }

private:
    std::vector<std::string> lines_;
};

/// For a scene file in `folder`.
Fields level_fields(const SceneLevel& level, const std::filesystem::path& folder);
/// Everything that a grid holds outside [level]: its movement classes and its budgets.
std::string movement_text(const SceneLevel& level);
std::string class_name(const SceneLevel& level, std::size_t index);
Fields blend_fields(const SteeringDef& blend, const std::vector<SceneGroup>& groups);

}  // namespace muster
