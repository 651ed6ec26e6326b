#include "tactics/mover.hpp"

#include <algorithm>

#include "evasion/countdown.hpp"
#include "evasion/facing.hpp"
#include "muster/limits.hpp"
#include "tactics/line_of_fire.hpp"

namespace muster::tactics {
namespace {

constexpr float look_interval = 0.2f;  // Seconds between looks at the walls and the way.
constexpr float replan_interval = 1;   // Seconds between searches for a path.
constexpr float patience = 0.5f;       // Seconds of a blocked line; a passing ally takes less.
constexpr float rest_speed = 0.05f;    // Metres a second. A slower wish is to stand.
constexpr float turn_rate = degrees(360);
constexpr float turn_accel = degrees(1440);

class Mover {
public:
    Mover(const Engagement& now, std::size_t self, Member& member, float dt)
        : now_(now),
          self_(self),
          soldier_(now.soldiers[self]),
          member_(member),
          order_(member.order),
          dt_(dt) {}

    void aim_for_slot(const Slot& slot) {
        if (!order_.in_slot || order_.clear_line) {
            member_.blocked_for = 0;
        } else if ((member_.blocked_for += dt_) >= patience) {
            member_.blocked_for = 0;
            member_.sidestep = find_sidestep(slot);
        }
        if (member_.sidestep != 0 && is_up(member_.look_left) && !is_sidestep_useful(slot)) {
            member_.sidestep = 0;
        }
        member_.destination = beside(slot, member_.sidestep);
        order_.slot_position = slot.place;
        order_.in_slot =
            member_.way_clear && length(slot.place.ground - soldier_.position.ground) <=
                                     now_.settings.slot_radius + std::abs(member_.sidestep);
        course_.drift = slot.velocity;
        if (slot.role == Role::assault || slot.role == Role::assassin) {
            course_.swirl =
                slot.role == Role::assault ? now_.settings.flank_force : now_.settings.rear_force;
        }
    }

    /// It closes in until it is near the waiting ring or the end of a queue, or backs out to it.
    void aim_for_reserve(float radius) {
        const Vec2 offset = now_.offset(soldier_.position);
        const float distance = length(offset);
        member_.destination = soldier_.position;
        if (distance < radius) {
            const Vec2 outward = unit(offset, Vec2{1, 0});
            const auto wall =
                now_.level.sweep(soldier_.position, outward, radius - distance, soldier_.radius);
            member_.destination.ground += outward * (wall ? wall->distance : radius - distance);
        } else if (distance > radius + now_.settings.slot_spacing &&
                   !is_behind_waiting_ally(distance)) {
            member_.destination = now_.target.position;
        }
        member_.sidestep = 0;
        order_.slot_position = soldier_.position;
        order_.in_slot = false;
    }

    void move(Paths paths) {
        if (is_up(member_.look_left)) {
            look();
        }
        count_down(dt_, member_.look_left, member_.path.replan_left);
        const float remaining = length(member_.destination.ground - soldier_.position.ground);
        member_.watchdog.watch(soldier_.position.ground, remaining, member_.way_clear,
                               now_.settings, dt_);
        order_.approach = member_.watchdog.approach();

        if (order_.approach == Approach::path && paths == Paths::guided) {
            member_.pace = soldier_.velocity;
        } else if (order_.approach == Approach::impulse) {
            const Vec2 wanted = member_.destination.ground - soldier_.position.ground;
            member_.pace =
                impulse_direction(member_.walls[0].normal, wanted) * top_speed(now_, soldier_);
        } else {
            order_.approach == Approach::path ? set_course_by_path() : set_course_by_lane();
            member_.pace = follow_field(now_, self_, course_, member_.walls, member_.pace, dt_);
        }
        order_.velocity = length(member_.pace) < rest_speed ? Vec2{} : member_.pace;
    }

    void turn() {
        const Vec2 to_target = -now_.offset(soldier_.position);
        const bool engaged =
            order_.approach != Approach::path && length(to_target) <= now_.settings.fire_range;
        evasion::Facing facing{unit(order_.facing, unit(to_target, Vec2{1, 0})), member_.turn_rate};
        facing.turn(engaged ? to_target : order_.velocity, turn_rate, turn_accel, dt_);
        order_.facing = facing.direction;
        member_.turn_rate = facing.rate;
    }

private:
    [[nodiscard]] Place beside(const Slot& slot, float sidestep) const {
        Place place = slot.place;
        place.ground += perp(unit(now_.offset(place))) * sidestep;
        return place;
    }

    [[nodiscard]] bool is_good_stand(const Slot& slot, const Place& stand) const {
        const auto crowds = [&](const Soldier& ally) {
            return &ally != &soldier_ &&
                   length(ally.position.ground - stand.ground) < 0.75f * now_.settings.slot_spacing;
        };
        return has_clear_line(now_, self_, stand) && std::ranges::none_of(now_.soldiers, crowds) &&
               is_free(now_.level, slot.place, stand.ground, soldier_.radius);
    }

    /// The shortest that clears the line, with a little to spare; 0 if none does.
    [[nodiscard]] float find_sidestep(const Slot& slot) const {
        const float stride = now_.settings.slot_spacing / 4;
        for (const float strides :
             {1.0f, -1.0f, 2.0f, -2.0f, 3.0f, -3.0f, 4.0f, -4.0f, 6.0f, -6.0f}) {
            const float enough = strides * stride;
            const float ample = enough + std::copysign(stride / 2, strides);
            if (is_good_stand(slot, beside(slot, enough)) &&
                is_good_stand(slot, beside(slot, ample))) {
                return ample;
            }
        }
        return 0;
    }

    [[nodiscard]] bool is_sidestep_useful(const Slot& slot) const {
        const float margin = now_.settings.slot_spacing / 8;
        const bool slot_clear = has_clear_line(now_, self_, beside(slot, margin)) &&
                                has_clear_line(now_, self_, beside(slot, -margin));
        return !slot_clear && is_free(now_.level, slot.place, beside(slot, member_.sidestep).ground,
                                      soldier_.radius);
    }

    /// Whether the queue of reserves ends here, behind one that stands nearer to the target.
    [[nodiscard]] bool is_behind_waiting_ally(float distance) const {
        return std::ranges::any_of(now_.soldiers, [&](const Soldier& ally) {
            const Vec2 offset = ally.position.ground - soldier_.position.ground;
            return length(offset) < now_.settings.spacing_range &&
                   length(ally.velocity) < 0.1f * top_speed(now_, ally) &&
                   length(now_.offset(ally.position)) < distance - length(offset) / 2;
        });
    }

    void look() {
        // A way that it is on may be a little tighter, so that it does not drop it at each corner.
        const float radius = soldier_.radius * (member_.way_clear ? 0.7f : 1);
        const auto lane =
            find_lane(now_, soldier_.position, member_.destination, radius, member_.lane.side);
        member_.way_clear = lane.has_value();
        member_.lane = lane.value_or(Lane{now_.settings.lane_radius, member_.lane.side});
        member_.walls = feel_walls(now_, soldier_);
        member_.look_left = look_interval;
    }

    void set_course_by_lane() {
        const Vec2 from = now_.offset(soldier_.position);
        const Vec2 to = now_.offset(member_.destination);
        const Vec2 aim = lane_aim(from, to, member_.lane);
        course_.aim = aim == to ? member_.destination.ground : now_.target.position.ground + aim;
        course_.remaining = length(aim - from) + length(to - aim);
        course_.berth =
            0.9f * std::min({member_.lane.radius, length(to), now_.settings.inner_radius});
        course_.angle = angle_to_go(from, to, member_.lane);
        member_.path.replan_left = 0;
    }

    void set_course_by_path() {
        std::vector<Place>& corners = member_.path.corners;
        if (is_up(member_.path.replan_left)) {
            member_.path.replan_left = replan_interval;
            if (!now_.level.find_path(soldier_.position, member_.destination, soldier_.radius,
                                      limits::coordinate, corners)) {
                corners.clear();
            }
            std::ranges::reverse(corners);
        }
        while (corners.size() > 1 &&
               (length(corners.back().ground - soldier_.position.ground) < soldier_.radius / 2 ||
                can_walk(now_.level, soldier_.position, corners[corners.size() - 2],
                         0.9f * soldier_.radius))) {
            corners.pop_back();
        }
        const Vec2 aim = corners.size() > 1 ? corners.back().ground : member_.destination.ground;
        course_ = {.aim = aim,
                   .remaining = length(aim - soldier_.position.ground) +
                                length(member_.destination.ground - aim)};
    }

    const Engagement& now_;
    std::size_t self_;
    const Soldier& soldier_;
    Member& member_;
    SoldierOrder& order_;
    float dt_;
    Course course_;
};

}  // namespace

void move_member(const Engagement& now, std::size_t self, Member& member, const Slot* slot,
                 float reserve_radius, Paths paths, float dt) {
    Mover mover(now, self, member, dt);
    if (slot != nullptr) {
        mover.aim_for_slot(*slot);
    } else {
        mover.aim_for_reserve(reserve_radius);
    }
    mover.move(paths);
    mover.turn();
}

}  // namespace muster::tactics
