#include "world/guidance/gatherings.hpp"

#include <bit>
#include <utility>

#include "core/growth.hpp"
#include "core/random.hpp"

namespace muster {
namespace {

std::uint64_t square(float radius) {
    return static_cast<std::uint64_t>(radius * radius * Gathering::fixed_one);
}

}  // namespace

void Gathering::count_approach(Approach approach, int sign) {
    if (approach != Approach{}) {
        entered += sign;
        approaches[0] += sign * approach[0];
        approaches[1] += sign * approach[1];
    }
}

Vec2 Gathering::drift() const {
    const Vec2 sum{static_cast<float>(approaches[0]), static_cast<float>(approaches[1])};
    return entered == 0 ? Vec2{} : sum / (approach_one * static_cast<float>(entered));
}

Seat& Gatherings::link_to(const Key& key) {
    const std::uint64_t hash = scramble((std::uint64_t{key[0]} << 32 | key[1]) + scramble(key[2]));
    Seat* link = &buckets_[hash & (buckets_.size() - 1)];
    while (*link != no_seat && entries_[*link].key != key) {
        link = &entries_[*link].next;
    }
    return *link;
}

/// For when every entry is in use.
void Gatherings::add_free_entry() {
    if (entries_.size() > 2 * buckets_.size()) {
        buckets_.assign(2 * buckets_.size(), no_seat);
        for (Seat seat = 0; seat < entries_.size(); ++seat) {
            entries_[seat].next = no_seat;
            link_to(entries_[seat].key) = seat;
        }
    }
    free_ = static_cast<Seat>(entries_.size());
    append(entries_, Entry{});
}

Seat Gatherings::join(Place point, float radius, Approach approach) {
    // Adding 0 turns -0 into 0.
    const auto key = std::bit_cast<Key>(
        std::array{point.ground.x + 0.0f, point.ground.y + 0.0f, point.height + 0.0f});
    if (free_ == no_seat) {
        add_free_entry();
    }
    Seat& seat = link_to(key);
    if (seat == no_seat) {
        seat = free_;
        free_ = std::exchange(entries_[seat], {.gathering = {}, .key = key}).next;
    }
    Gathering& gathering = entries_[seat].gathering;
    ++gathering.count;
    gathering.square_radii += square(radius);
    gathering.count_approach(approach, 1);
    return seat;
}

void Gatherings::leave(Seat seat, float radius, Approach approach) {
    Entry& entry = entries_[seat];
    entry.gathering.count_approach(approach, -1);
    entry.gathering.square_radii -= square(radius);
    if (--entry.gathering.count == 0) {
        link_to(entry.key) = entry.next;
        entry.next = std::exchange(free_, seat);
    }
}

}  // namespace muster
