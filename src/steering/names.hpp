// Looking things up by name.
#pragma once

#include <array>
#include <span>
#include <string_view>

#include "muster/error.hpp"

namespace muster::steering {

/// The place of `name` among `names`, or an error that lists them.
Result<std::size_t> find_name(std::string_view what, std::string_view name,
                              std::span<const char* const> names);

template <class Entry, std::size_t count>
constexpr std::array<const char*, count> names_of(const std::array<Entry, count>& entries) {
    std::array<const char*, count> names{};
    for (std::size_t i = 0; i < count; ++i) {
        names[i] = entries[i].name;
    }
    return names;
}

}  // namespace muster::steering
