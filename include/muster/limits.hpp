// The largest input that Muster accepts. Anything past a limit is refused with an error.
// A limit that concerns one system alone is in that system's header.
#pragma once

#include <cstddef>

namespace muster::limits {

inline constexpr std::size_t agents = 4'000'000;
inline constexpr std::size_t waypoints = 65'536;  ///< In one route.
inline constexpr int grid_side = 8'192;           ///< Cells along either axis.
inline constexpr float coordinate = 32'768;       ///< Metres from the origin along any axis.
inline constexpr float min_radius = 0.01f;        ///< Metres.
inline constexpr float max_radius = 100;          ///< Metres.
inline constexpr float speed = 1'000;             ///< Metres a second.
inline constexpr float accel = 1e12f;             ///< Metres a second squared.
inline constexpr float min_step = 1e-5f;          ///< Seconds.
inline constexpr float max_step = 1;              ///< Seconds.
inline constexpr float shove_time = 10;           ///< Seconds.
inline constexpr float turn_rate = 1'000;         ///< Radians a second.
inline constexpr float turn_radius = 1'000;       ///< Metres.
inline constexpr int threads = 256;

}  // namespace muster::limits
