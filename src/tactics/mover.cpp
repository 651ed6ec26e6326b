#include "tactics/mover.hpp"

#include <algorithm>
#include <utility>

#include "evasion/countdown.hpp"
#include "evasion/facing.hpp"
#include "tactics/blackboard.hpp"
#include "tactics/line_of_fire.hpp"

namespace muster::tactics {
namespace {

constexpr float look_interval = 0.2f;  // Seconds between looks at the walls and the way.
constexpr float replan_interval = 1;   // Seconds between searches for a path.
constexpr float patience = 0.5f;       // Seconds of a blocked line; a passing ally takes less.
constexpr float rest_speed = 0.05f;    // Metres a second. A slower wish is to stand.
constexpr float cover_haste = 3;       // Times the attraction, in and out of cover.
constexpr float turn_rate = degrees(360);
constexpr float turn_accel = degrees(1440);

class Mover {
public:
    Mover(Advance& advance, std::size_t self, Member& member, const Slot* slot)
        : advance_(advance),
          now_(advance.survey.now()),
          slot_(slot),
          self_(self),
          soldier_(now_.soldiers[self]),
          member_(member),
          order_(member.order),
          dt_(advance.dt) {}

    void run() {
        member_.has_cover = false;
        if (slot_ == nullptr) {
            aim_for_reserve(advance_.reserve_radius);
        } else if (slot_->kind == Slot::Kind::post) {
            aim_for_post(*slot_);
        } else if (slot_->kind == Slot::Kind::covered) {
            aim_for_cover(*slot_);
        } else {
            aim_for_slot(*slot_);
        }
        move();
        turn();
    }

private:
    void aim_for_post(const Slot& slot) {
        member_.sidestep = 0;
        member_.destination = slot.place;
        order_.slot_position = soldier_.position;
        order_.in_slot = false;
    }

    void aim_for_cover(const Slot& slot) {
        const float step_out = length(slot.place.ground - slot.hide.ground);
        const float round_trip = length(slot.place.ground - soldier_.position.ground) +
                                 length(slot.hide.ground - soldier_.position.ground);
        member_.has_cover = order_.in_slot =
            round_trip <= step_out + 2 * now_.settings.slot_radius &&
            (member_.way_clear || order_.in_slot);
        member_.sidestep = 0;
        member_.destination =
            member_.has_cover && steps_out(member_, now_.settings) ? slot.place : slot.hide;
        order_.slot_position = slot.place;
        course_.haste = member_.has_cover ? cover_haste : 1;
    }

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
        if (slot.is_flanking() && slot.kind == Slot::Kind::ideal) {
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

    void move() {
        const bool looks = is_up(member_.look_left);
        if (looks) {
            look();
        }
        count_down(dt_, member_.look_left, member_.replan_left);
        const float remaining = length(member_.destination.ground - soldier_.position.ground);
        const float speed = length(soldier_.velocity);
        member_.route.count_off(speed * dt_);
        const bool is_balked = remaining > now_.settings.slot_radius && !member_.is_waiting &&
                               speed < 0.15f * top_speed(now_, soldier_);
        member_.balked_for = std::max(member_.balked_for + (is_balked ? dt_ : -dt_), 0.0f);
        member_.watchdog.watch(soldier_.position.ground, remaining, member_.way_clear,
                               now_.settings, dt_);
        const bool was_on_path =
            std::exchange(order_.approach, member_.watchdog.approach()) == Approach::path;

        if (order_.approach == Approach::path) {
            follow_path(looks || !was_on_path);
        } else {
            member_.route.clear();
            member_.replan_left = 0;
            member_.is_waiting = false;
            order_.approach == Approach::impulse ? push_along_wall() : follow_lane(remaining);
        }
        order_.velocity =
            length(member_.pace) < rest_speed * now_.scale.speed ? Vec2{} : member_.pace;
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

    [[nodiscard]] Place beside(const Slot& slot, float sidestep) const {
        Place place = slot.place;
        place.ground += perp(unit(now_.offset(place))) * sidestep;
        return place;
    }

    [[nodiscard]] bool is_good_stand(const Slot& slot, const Place& stand) const {
        const float room = 0.75f * now_.settings.slot_spacing;
        const auto crowds = [&](const Soldier& ally) {
            return length(ally.position.ground - stand.ground) < room;
        };
        return has_clear_line(now_, self_, stand) && !any_ally_near(stand.ground, room, crowds) &&
               !now_.is_within_berth(stand) &&
               is_free(now_.level, slot.place, stand.ground, soldier_.radius);
    }

    template <class Test>
    [[nodiscard]] bool any_ally_near(Vec2 point, float range, Test test) const {
        bool any = false;
        now_.for_soldiers_near(point, range, [&](std::size_t i) {
            any = any || (i != self_ && test(now_.soldiers[i]));
        });
        return any;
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
        return any_ally_near(
            soldier_.position.ground, now_.settings.spacing_range, [&](const Soldier& ally) {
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
        // One that is out of sight on its route keeps to that, however open a way it passes.
        member_.way_clear = lane && member_.route.hidden_run() <= now_.settings.slot_radius;
        member_.lane = lane.value_or(Lane{now_.settings.lane_radius, member_.lane.side});
        member_.walls = feel_walls(now_, soldier_);
        member_.look_left = look_interval;
    }

    void push_along_wall() {
        const Vec2 wanted = member_.destination.ground - soldier_.position.ground;
        member_.pace =
            impulse_direction(member_.walls[0].normal, wanted) * top_speed(now_, soldier_);
    }

    void follow_lane(float remaining) {
        const Vec2 from = now_.offset(soldier_.position);
        const Vec2 to = now_.offset(member_.destination);
        const Vec2 aim = lane_aim(from, to, member_.lane);
        course_.aim = aim == to ? member_.destination.ground : now_.target.position.ground + aim;
        course_.remaining = length(aim - from) + length(to - aim);
        course_.berth =
            0.9f * std::min({member_.lane.radius, length(to), now_.settings.inner_radius});
        course_.angle = angle_to_go(from, to, member_.lane);
        if (slot_ != nullptr && slot_->kind != Slot::Kind::ideal) {
            // A place that was fitted among walls and allies has to be stood on exactly.
            course_.berth = std::min(course_.berth, now_.berth());
            course_.caution =
                member_.has_cover
                    ? 0
                    : std::clamp(remaining / now_.settings.spacing_range - 0.5f, 0.0f, 1.0f);
        }
        member_.pace = follow_field(now_, self_, course_, member_.walls, member_.pace, dt_);
    }

    void follow_path(bool looks) {
        const bool is_guided = advance_.paths == Paths::guided;
        ApproachRoute& route = member_.route;
        const bool replans = is_up(member_.replan_left) && (slot_ != nullptr || !is_guided) &&
                             advance_.routes_left-- > 0;
        if (replans) {
            plan_route();
        }
        if (looks || replans || !is_guided || route.places().empty()) {
            member_.aim = route.follow(now_, soldier_, member_.destination);
        }
        member_.is_waiting =
            advance_.waits_for_flankers && route.hidden_run() > 0 &&
            route.hidden_run() < waiting_distance(now_.settings) &&
            route.hidden_run() < length(member_.destination.ground - soldier_.position.ground) -
                                     now_.settings.slot_radius;
        if (is_guided && !member_.is_waiting) {
            const Vec2 offset = now_.offset(soldier_.position);
            const float intrusion =
                std::clamp(4 * (1.1f - length(offset) / now_.berth()), 0.0f, 1.0f);
            const bool is_shy = now_.same_floor(soldier_.position, now_.target.position);
            member_.shying = unit(offset) * (is_shy ? intrusion * soldier_.max_speed : 0);
            member_.pace = soldier_.velocity;
            return;
        }
        const Vec2 aim = member_.aim.ground;
        course_ = {.aim = member_.is_waiting ? soldier_.position.ground : aim,
                   .remaining = length(aim - soldier_.position.ground) +
                                length(member_.destination.ground - aim),
                   .caution = member_.is_waiting ? 0 : 0.25f};
        member_.pace = follow_field(now_, self_, course_, member_.walls, member_.pace, dt_);
    }

    void plan_route() {
        member_.replan_left = replan_interval;
        member_.route.clear();
        if (slot_ != nullptr &&
            length(now_.offset(soldier_.position)) <= 1.5f * now_.settings.flank_range) {
            member_.route.plan(advance_.survey, soldier_.position, member_.destination,
                               slot_->is_flanking());
        }
        if (member_.route.places().empty() && advance_.paths == Paths::own) {
            member_.route.plan_shortest(now_.level, soldier_, member_.destination);
        }
    }

    Advance& advance_;
    const Engagement& now_;
    const Slot* slot_;
    std::size_t self_;
    const Soldier& soldier_;
    Member& member_;
    SoldierOrder& order_;
    float dt_;
    Course course_;
};

}  // namespace

void move_member(Advance& advance, std::size_t self, Member& member, const Slot* slot) {
    Mover(advance, self, member, slot).run();
}

float waiting_distance(const SquadSettings& settings) {
    return settings.inner_radius;
}

}  // namespace muster::tactics
