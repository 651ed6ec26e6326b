// How a scene file spells things, for its reader and its writer.
#pragma once

#include <array>

namespace muster {

inline constexpr int scene_format = 1;
/// Movement class 0.
inline constexpr const char* default_class = "default";

// In the order of the enumerators.
inline constexpr std::array mobility_names{"walker", "immovable", "external"};
inline constexpr std::array role_names{"tank", "assault", "assassin", "sniper"};
inline constexpr std::array formation_names{"box", "line", "column", "wedge", "keep"};
inline constexpr std::array compass_names{"east", "south_east", "south", "south_west",
                                          "west", "north_west", "north", "north_east"};

}  // namespace muster
