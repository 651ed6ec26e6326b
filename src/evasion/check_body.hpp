// Checks on the bodies that a game describes to an evader or a squad.
#pragma once

#include <string_view>

#include "muster/error.hpp"
#include "muster/level.hpp"

namespace muster {

/// What a body lacks keeps its valid default.
struct BodyValues {
    Place position = {};
    Vec2 velocity = {};
    Vec2 facing = {};
    float radius = 1;
    float max_speed = 0;
};

/// The message starts with `whose`, such as "a threat's".
Result<> check_body(std::string_view whose, const BodyValues& body);

}  // namespace muster
