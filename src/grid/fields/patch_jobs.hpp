// Building and repairing a large patch, a slice at a time.
#pragma once

#include "grid/fields/patch.hpp"
#include "grid/fields/sliced_job.hpp"

namespace muster::grid {

SlicedJob build_patch(Patch& patch, Ground ground, CellRect area, std::span<const Cell> goals);
SlicedJob copy_patch(Patch& patch, const Patch& original);
/// Gives what build_patch would, where `changes` covers the nodes that differ. `goals` is as it
/// was.
SlicedJob repair_patch(Patch& patch, Ground ground, std::span<const CellRect> changes,
                       std::span<const Cell> goals);

}  // namespace muster::grid
