// For calls that only set a test up.
#pragma once

#include <stdexcept>

#include "muster/error.hpp"

namespace muster {

template <class T>
void must(const Result<T>& result) {
    if (!result) {
        throw std::runtime_error(result.error().message);
    }
}

}  // namespace muster
