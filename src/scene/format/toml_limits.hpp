// toml++ takes about 100 bytes for each value, recurses once for each part of a key, and searches
// lists of the tables that keys have made. So a text is measured before toml++ sees it.
#pragma once

#include <string_view>

namespace muster {

/// Refuses a text that is past one of the limits in scene.hpp. It does not check the syntax.
void check_toml_limits(std::string_view text);

}  // namespace muster
