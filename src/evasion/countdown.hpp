// Timers that are plain floats of seconds left.
#pragma once

#include <algorithm>

namespace muster {

/// Allows for rounding, so that three steps of 1/30 s use up 0.1 s.
constexpr bool is_up(float seconds_left) {
    return seconds_left <= 1e-4f;
}

template <class... Timers>
constexpr void count_down(float dt, Timers&... seconds_left) {
    ((seconds_left = std::max(seconds_left - dt, 0.0f)), ...);
}

}  // namespace muster
