// Every agent's position in every frame, as CSV.
#pragma once

#include <vector>

#include "muster/world.hpp"
#include "scene/files/output_file.hpp"

namespace muster {

class Trace {
public:
    /// On a mesh, the trace has a column for the height.
    Trace(const std::filesystem::path& path, const World& world, bool with_facing = false);

    void add_frame(const World& world, double time);
    void finish() { file_.commit(); }

private:
    OutputFile file_;
    std::vector<Vec2> positions_;
    std::vector<Vec2> facings_;   ///< Empty unless they are wanted.
    std::vector<float> heights_;  ///< Empty on a grid.
    std::vector<char> rows_;
};

}  // namespace muster
