// A navigator's level and routes, saved and loaded without a World.
#pragma once

#include "level/navigator.hpp"

namespace muster::testing {

inline std::vector<std::byte> save(const Navigator& navigator) {
    std::vector<std::byte> bytes;
    {
        ByteWriter out(bytes);
        navigator.save_level(out);
        navigator.save_routes(out);
    }
    return bytes;
}

inline std::unique_ptr<Navigator> load(const Navigator& into, std::span<const std::byte> bytes) {
    ByteReader in(bytes);
    return into.load(in, &in);
}

}  // namespace muster::testing
