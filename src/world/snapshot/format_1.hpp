// Snapshots of format 1, which release 1.0 wrote.
#pragma once

#include "core/bytes.hpp"

namespace muster {

/// The durable sections, each of version 1, for the body of such a snapshot. Format 1 does not say
/// what kind of level it holds. It checks only the layout, and fails `in` if that is wrong.
std::vector<std::byte> migrate_format_1(ByteReader& in, bool on_grid);

}  // namespace muster
