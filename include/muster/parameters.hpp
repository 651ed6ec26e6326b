// Tunable values described as data, for validation, scene files, sliders and bindings.
#pragma once

#include <cmath>
#include <span>
#include <string_view>
#include <type_traits>
#include <variant>

#include "muster/error.hpp"

namespace muster {

/// One member of a settings struct. Its default is the member's value in `Settings{}`.
template <class Settings>
struct Parameter {
    const char* name;  ///< The member's name, which is also its key in a scene file.
    const char* unit;  ///< Empty for a pure number.
    double min;
    double max;
    std::variant<float Settings::*, int Settings::*, bool Settings::*> member;
    const char* help;

    [[nodiscard]] double get(const Settings& settings) const {
        return std::visit([&](auto field) { return static_cast<double>(settings.*field); }, member);
    }

    /// Stores `value`, unless it is out of range or a fraction where a whole number belongs.
    Result<> set(Settings& settings, double value) const;
};

/// Every parameter of a settings struct. Each struct's header declares its specialisation.
template <class Settings>
std::span<const Parameter<Settings>> parameters();

namespace detail {
Result<> check_parameter(const char* name, double value, double min, double max, bool whole);
Error unknown_parameter(std::string_view name);
}  // namespace detail

template <class Settings>
Result<> Parameter<Settings>::set(Settings& settings, double value) const {
    return detail::check_parameter(name, value, min, max, member.index() != 0).map([&] {
        std::visit(
            [&](auto field) {
                settings.*field =
                    static_cast<std::remove_cvref_t<decltype(settings.*field)>>(value);
            },
            member);
    });
}

/// Sets the parameter called `name`.
template <class Settings>
Result<> set_parameter(Settings& settings, std::string_view name, double value) {
    for (const auto& parameter : parameters<Settings>()) {
        if (name == parameter.name) {
            return parameter.set(settings, value);
        }
    }
    return tl::unexpected(detail::unknown_parameter(name));
}

/// Names the first parameter that is out of its range, if any is.
template <class Settings>
Result<> validate(const Settings& settings) {
    for (const auto& p : parameters<Settings>()) {
        if (auto ok = detail::check_parameter(p.name, p.get(settings), p.min, p.max, false); !ok) {
            return ok;
        }
    }
    return {};
}

}  // namespace muster
