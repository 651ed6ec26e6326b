#pragma once

#include <stdexcept>

#include "muster/error.hpp"

namespace muster {
// The scene library has a must() too, which the linker must not take for this one.
inline namespace support {

/// The value of a call that has to succeed; throws the error's message if it did not.
template <class T>
T must(Result<T> result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

}  // namespace support
}  // namespace muster
