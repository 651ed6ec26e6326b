// Checks against muster::limits that several systems make.
#pragma once

#include "core/check.hpp"
#include "muster/limits.hpp"

namespace muster {

inline Result<> check_step(float dt) {
    return check_range("dt", dt, limits::min_step, limits::max_step);
}

/// Fails with ErrorCode::limit_exceeded if there are more than `most` of `things`.
inline Result<> check_at_most(std::string_view things, std::size_t count, std::size_t most) {
    if (count <= most) {
        return {};
    }
    return fail(ErrorCode::limit_exceeded, "there may be at most " + std::to_string(most) + " " +
                                               std::string(things) + ", not " +
                                               std::to_string(count));
}

}  // namespace muster
