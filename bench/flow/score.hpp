// Runs a trial, and says from positions alone how well the crowd flowed.
#pragma once

#include <filesystem>

#include "families.hpp"

namespace muster::bench {

struct Score {
    int agents = 0;
    int missing = 0;         ///< Those that ended outside their zones, or did not say `arrived`.
    int false_arrivals = 0;  ///< Those that said so outside their zones.
    bool sound = true;       ///< Nobody overlapped, entered a wall of the grid, or skidded.
    double last_in = 0;      ///< Seconds until the last of the others had first entered its zone.
    double ended = 0;        ///< Seconds until all stood still in their zones, or time was up.
    double reversals = 0;    ///< Turns of over 90° in a step.
    double moving_minutes = 0;
};

struct ScoreOptions {
    bool checks_contacts = true;          ///< That takes longer than the run itself.
    std::filesystem::path pictures = {};  ///< A folder for a picture of each trial that fails.
};

Score score_trial(const Trial& trial, const ScoreOptions& options);

}  // namespace muster::bench
