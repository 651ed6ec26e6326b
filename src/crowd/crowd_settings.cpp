#include "muster/crowd_settings.hpp"

#include <array>

namespace muster {

template <>
std::span<const Parameter<CrowdSettings>> parameters<CrowdSettings>() {
    using S = CrowdSettings;
    static constexpr auto table = std::to_array<Parameter<S>>({
        {"sense_range", "radii", 1, 20, &S::sense_range, "The gap at which others are noticed."},
        {"look_ahead", "s", 0, 5, &S::look_ahead, "How early a coming collision is avoided."},
        {"sidestep", "", 0, 4, &S::sidestep, "How firmly it is avoided."},
        {"passing_room", "radii", 0, 4, &S::passing_room, "The gap wished for when passing."},
        {"keep_right", "", -2, 2, &S::keep_right,
         "The drift that forms lanes in opposing traffic; negative keeps left."},
        {"following", "", 0, 4, &S::following, "How much a column carries its members along."},
        {"spreading", "", 0, 4, &S::spreading, "How much a column widens."},
        {"personal_space", "radii", 0, 1, &S::personal_space, "The gap kept in a standing queue."},
        {"headway", "s", 0.02, 1, &S::headway,
         "The time taken to close a gap to the one in front."},
        {"smoothing", "s", 0, 0.5, &S::smoothing, "How softly velocity changes among others."},
        {"detour", "radii", 0, 200, &S::detour, "How much longer a way round a jam may be."},
        {"patience", "s", 0.2, 10, &S::patience,
         "How long the one with right of way stays blocked before it lets others go first."},
        {"stuck_after", "s", 1, 600, &S::stuck_after,
         "Time without progress before Status::stuck."},
    });
    return table;
}

}  // namespace muster
