// The error for too much of something in a mesh.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/check.hpp"

namespace muster::navmesh {

inline Result<> check_count(std::string_view things, std::uint64_t count, std::uint64_t limit) {
    if (count <= limit) {
        return {};
    }
    return fail(ErrorCode::limit_exceeded, "the mesh has more than the limit of " +
                                               std::to_string(limit) + " " + std::string(things));
}

}  // namespace muster::navmesh
