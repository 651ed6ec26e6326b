// Notices a soldier that the field has stranded, and chooses what moves it instead.
#pragma once

#include "muster/squad.hpp"

namespace muster::tactics {

class Watchdog {
public:
    /// `remaining` is the distance to the slot, and `way_clear` whether no wall bars the way there.
    void watch(Vec2 position, float remaining, bool way_clear, const SquadSettings& settings,
               float dt);
    [[nodiscard]] Approach approach() const { return approach_; }

    /// Lists the state for a ByteWriter or a ByteReader.
    template <class Stream, class Self>
    static void fields(Stream& io, Self& self) {
        io.bounded(self.approach_, Approach::field, Approach::path);
        io(self.anchor_, self.still_for_, self.hold_left_, self.path_time_, self.stalled_at_);
    }

private:
    bool stalled(Vec2 position, const SquadSettings& settings, float dt);

    Approach approach_ = Approach::field;
    Vec2 anchor_;           ///< Where it last was when it had clearly moved.
    float still_for_ = 0;   ///< Seconds.
    float hold_left_ = 0;   ///< Of the impulse, or before the path may be left.
    float path_time_ = 0;   ///< How long the last stall held it to a path.
    float stalled_at_ = 0;  ///< What remained at the last stall; 0 once it is past that spot.
};

/// Along the wall, toward `wanted`: a push along its normal would only bounce. With no wall, whose
/// normal is zero, it is across `wanted`.
Vec2 impulse_direction(Vec2 wall_normal, Vec2 wanted);

}  // namespace muster::tactics
