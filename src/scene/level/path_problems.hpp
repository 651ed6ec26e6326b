// Moving AI's .scen files: pairs of cells to find the way between.
#pragma once

#include <string_view>
#include <vector>

#include "muster/terrain.hpp"

namespace muster {

struct PathProblem {
    Cell start;
    Cell goal;
};

/// One for each row. Refuses a row that is meant for a map of another size.
std::vector<PathProblem> read_path_problems(std::string_view text, int width, int height);

}  // namespace muster
