#include "tactics/placement.hpp"

#include <algorithm>
#include <limits>
#include <optional>
#include <utility>

#include "tactics/line_of_fire.hpp"

namespace muster::tactics {
namespace {

constexpr float elbow_room = 1.25f;  // A slot has room for this many times a soldier's radius.
constexpr float exactly = 0.01f;     // Metres.
constexpr float useful_climb = 2;    // Metres; higher ground is no better.
constexpr int spokes = 12;           // Directions in which a slot tries to slide.
constexpr int searches_per_slot = 3;

/// Tells which places the squad can walk to.
class Reach {
public:
    Reach(const Engagement& now, std::vector<Place>& corners)
        : now_(now), corners_(corners), centre_(standing_near(now.target.position)) {
        const Soldier& nearest = *std::ranges::min_element(
            now.soldiers, {},
            [&](const Soldier& soldier) { return length(now.offset(soldier.position)); });
        // Soldiers who see the target but have no way to it, as through bars, surround its cage.
        if (length(now.offset(nearest.position)) <= 2 * now.settings.outer_radius &&
            !walks(nearest.position, centre_) && now.level.sees(nearest.position, centre_) &&
            !has_path(nearest.position, centre_)) {
            outside_ = standing_near(nearest.position);
        }
    }

    /// A search is made only while `searches` last.
    bool includes(const Place& place, int& searches) {
        if (walks(centre_, place)) {
            return !outside_;
        }
        const Place from = outside_.value_or(centre_);
        return (outside_ && walks(from, place)) || (searches-- > 0 && has_path(from, place));
    }

private:
    [[nodiscard]] Place standing_near(const Place& place) const {
        return now_.level.nearest_standing(place, now_.widest, 2 * now_.widest).value_or(place);
    }
    [[nodiscard]] bool walks(const Place& from, const Place& to) const {
        return can_walk(now_.level, from, to, now_.widest);
    }
    bool has_path(const Place& from, const Place& to) {
        return now_.level.find_path(from, to, now_.widest, 6 * now_.settings.outer_radius,
                                    corners_);
    }

    const Engagement& now_;
    std::vector<Place>& corners_;
    Place centre_;
    std::optional<Place> outside_;
};

/// `place` on its floor, if it can be stood on and sees the target.
std::optional<Place> firing_place(const Engagement& now, const Place& place) {
    const auto standing = now.level.nearest_standing(place, now.widest, exactly);
    return standing && now.level.sees(*standing, now.target.position) ? standing : std::nullopt;
}

/// The search for one slot's place. A place costs its distance from the ideal, more or less.
class SlotSearch {
public:
    SlotSearch(const Engagement& now, Reach& reach, std::span<const Slot> slots, const Slot& slot,
               Vec2 front)
        : now_(now),
          reach_(reach),
          slots_(slots),
          slot_(slot),
          outward_(rotate(direction_of(slot.bearing), front)),
          ideal_(now.target.position.ground + outward_ * slot.radius),
          climb_worth_(slot.role == Role::sniper ? now.settings.high_ground : 0) {}

    /// For a slot that is on its ideal place, and would leave it only for higher ground.
    void start_from_ideal() {
        best_ = slot_.place;
        cost_ = -climb_worth_ * climb(slot_.place);
    }

    /// Where it was is favoured, so that it does not hop between places that are nearly as good.
    void try_former(Vec2 front) {
        if (slot_.offset != Vec2{}) {
            const Vec2 former = now_.target.position.ground + rotate(slot_.offset, front);
            consider(former, exactly,
                     std::min(now_.settings.slot_spacing, length(former - ideal_)) / 2);
        }
    }

    void try_around() {
        const float stride = now_.settings.inner_radius / 4;
        const float farthest = slot_.radius + now_.settings.outer_radius;
        const Vec2 turn = direction_of(2 * pi / spokes);
        float distance = stride;
        while (distance <= farthest && distance - climb_worth_ * useful_climb < cost_) {
            Vec2 spoke = -outward_;
            for (int i = 0; i < spokes; ++i) {
                consider(ideal_ + spoke * distance, std::max(stride / 2, distance / 4), 0);
                spoke = rotate(spoke, turn);
            }
            distance += std::max(stride, distance / 4);
        }
    }

    [[nodiscard]] bool found() const { return cost_ < infinity; }
    [[nodiscard]] const Place& best() const { return best_; }

private:
    [[nodiscard]] float climb(const Place& place) const {
        return std::clamp(place.height - now_.target.position.height, -useful_climb, useful_climb);
    }

    void consider(Vec2 point, float range, float bonus) {
        const auto place =
            now_.level.nearest_standing({point, now_.target.position.height},
                                        now_.widest * (range > exactly ? elbow_room : 1), range);
        if (!place) {
            return;
        }
        const float moved = length(place->ground - ideal_);
        float cost = moved - bonus - climb_worth_ * climb(*place);
        if (cost >= cost_ || !now_.level.sees(*place, now_.target.position)) {
            return;
        }
        cost += moved > exactly ? crowding(*place) : 0;
        if (cost < cost_ && reach_.includes(*place, searches_)) {
            cost_ = cost;
            best_ = *place;
        }
    }

    /// The cost of being in a line of fire, or infinity where there is no room.
    [[nodiscard]] float crowding(const Place& place) const {
        const float apart = std::max(0.75f * now_.settings.slot_spacing, 2 * now_.widest);
        const float off_target =
            std::max(now_.settings.inner_radius / 2, now_.target.radius + 2 * now_.widest);
        if (length(now_.offset(place)) < off_target) {
            return infinity;
        }
        const LineOfFire own(place, now_);
        bool in_line = false;
        for (const Slot& other : slots_) {
            if (!other.valid) {
                continue;
            }
            if (length(other.place.ground - place.ground) < apart) {
                return infinity;
            }
            in_line = in_line || own.blocked_by(other.place, now_.widest) ||
                      LineOfFire(other.place, now_).blocked_by(place, now_.widest);
        }
        return in_line ? now_.settings.inner_radius : 0;
    }

    static constexpr float infinity = std::numeric_limits<float>::infinity();
    const Engagement& now_;
    Reach& reach_;
    std::span<const Slot> slots_;
    const Slot& slot_;
    Vec2 outward_;
    Vec2 ideal_;
    float climb_worth_;
    int searches_ = searches_per_slot;
    float cost_ = infinity;
    Place best_;
};

}  // namespace

void place_slots(const Engagement& now, Vec2 front, std::span<Slot> slots,
                 std::vector<Place>& corners) {
    Reach reach(now, corners);
    // Slots whose ideal place is good claim it first, so that no sliding one can take it.
    for (Slot& slot : slots) {
        const Vec2 ideal = rotate(direction_of(slot.bearing), front) * slot.radius;
        const auto place =
            firing_place(now, {now.target.position.ground + ideal, now.target.position.height});
        int searches = 1;
        slot.valid = place && reach.includes(*place, searches);
        slot.place = place.value_or(slot.place);
    }
    for (Slot& slot : slots) {
        if (!slot.valid || (slot.role == Role::sniper && now.settings.high_ground > 0)) {
            SlotSearch search(now, reach, slots, slot, front);
            if (std::exchange(slot.valid, false)) {
                search.start_from_ideal();
            }
            search.try_former(front);
            search.try_around();
            slot.valid = search.found();
            slot.place = search.best();
        }
        slot.offset = slot.valid ? rotate(now.offset(slot.place), {front.x, -front.y}) : Vec2{};
    }
}

void carry_slots(const Engagement& now, Vec2 front, float turn_rate, std::span<Slot> slots) {
    for (Slot& slot : slots) {
        const Vec2 offset = rotate(slot.offset, front);
        Place moved = slot.place;
        moved.ground = now.target.position.ground + offset;
        slot.velocity = now.target.velocity + perp(offset) * turn_rate;
        if (slot.valid && length(moved.ground - slot.place.ground) > exactly) {
            const auto place = firing_place(now, moved);
            slot.place = place.value_or(slot.place);
            slot.velocity = place ? slot.velocity : Vec2{};
        }
    }
}

}  // namespace muster::tactics
