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

void Gathering::add(Membership member, int sign) {
    entered += member.has_approached() ? sign : 0;
    rested += member.has_rested != 0 ? sign : 0;
    approaches[0] += sign * member.approach[0];
    approaches[1] += sign * member.approach[1];
}

Vec2 Gathering::drift() const {
    const Vec2 sum{static_cast<float>(approaches[0]), static_cast<float>(approaches[1])};
    return entered == 0 ? Vec2{} : sum / (Membership::approach_one * static_cast<float>(entered));
}

GatheringId& Gatherings::link_to(const Key& key) {
    const std::uint64_t hash = scramble((std::uint64_t{key[0]} << 32 | key[1]) + scramble(key[2]));
    GatheringId* link = &buckets_[hash & (buckets_.size() - 1)];
    while (*link != no_gathering && entries_[*link].key != key) {
        link = &entries_[*link].next;
    }
    return *link;
}

/// For when every entry is in use.
void Gatherings::add_free_entry() {
    if (entries_.size() > 2 * buckets_.size()) {
        buckets_.assign(2 * buckets_.size(), no_gathering);
        for (GatheringId gathering_id = 0; gathering_id < entries_.size(); ++gathering_id) {
            entries_[gathering_id].next = no_gathering;
            link_to(entries_[gathering_id].key) = gathering_id;
        }
    }
    free_ = static_cast<GatheringId>(entries_.size());
    append(entries_, Entry{});
}

GatheringId Gatherings::join(Place point, float radius, Membership member) {
    // Adding 0 turns -0 into 0.
    const auto key = std::bit_cast<Key>(
        std::array{point.ground.x + 0.0f, point.ground.y + 0.0f, point.height + 0.0f});
    if (free_ == no_gathering) {
        add_free_entry();
    }
    GatheringId& gathering_id = link_to(key);
    if (gathering_id == no_gathering) {
        gathering_id = free_;
        free_ = std::exchange(entries_[gathering_id], {.gathering = {}, .key = key}).next;
    }
    Gathering& gathering = entries_[gathering_id].gathering;
    ++gathering.count;
    gathering.square_radii += square(radius);
    gathering.add(member, 1);
    return gathering_id;
}

void Gatherings::leave(GatheringId gathering_id, float radius, Membership member) {
    Entry& entry = entries_[gathering_id];
    entry.gathering.add(member, -1);
    entry.gathering.square_radii -= square(radius);
    if (--entry.gathering.count == 0) {
        link_to(entry.key) = entry.next;
        entry.next = std::exchange(free_, gathering_id);
    }
}

}  // namespace muster
