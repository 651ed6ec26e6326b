// What the agents of a batch know of themselves and of their contacts. Included once for each
// Highway target.
#if defined(MUSTER_CROWD_CONTACT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CROWD_CONTACT_INL
#undef MUSTER_CROWD_CONTACT_INL
#else
#define MUSTER_CROWD_CONTACT_INL
#endif

#include <bit>

#include "core/random.hpp"
#include "core/trig.hpp"
#include "crowd/lanes-inl.hpp"
#include "crowd/negotiate.hpp"
#include "crowd/rank.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// What neighbours can see of an agent in each lane.
struct BodyLanes {
    Ints slot;
    Vecs position, velocity, intent, push;
    Floats radius, max_speed;
    Ints rank, own_rank, stream, flags;
    Ints standing;
    Mask settled;
    Mask travels;  ///< It is not at or near its place.
};

inline BodyLanes gather_bodies(const Bodies& b, Ints slot) {
    const Ints own_rank = gather(b.own_rank, slot);
    const Ints standing = hn::ShiftRight<rank::standing_shift>(own_rank);
    return {.slot = slot,
            .position = gather(b.x, b.y, slot),
            .velocity = gather(b.vx, b.vy, slot),
            .intent = gather(b.intent_x, b.intent_y, slot),
            .push = gather(b.push_x, b.push_y, slot),
            .radius = gather(b.radius, slot),
            .max_speed = gather(b.max_speed, slot),
            .rank = gather(b.rank, slot),
            .own_rank = own_rank,
            .stream = gather(b.stream, slot),
            .flags = gather(b.flags, slot),
            .standing = standing,
            .settled = equal(standing, splat(rank::settled)),
            .travels = greater(standing, splat(rank::returning))};
}

struct Contacts {
    Mask present;
    Vecs normal;  ///< Unit length, toward the other; 0 where there is none.
    Floats gap;
};

inline Contacts load_contacts(const ContactRow& row, std::size_t lane, Ints own_slot) {
    return {~equal(load(row.slot[lane]), own_slot), load(row.normal_x[lane], row.normal_y[lane]),
            load(row.gap[lane])};
}

/// Bodies on one spot part as if each stood at its own point of a circle, so all can go outward.
inline Vec2 parting_normal(std::int32_t index, std::int32_t other) {
    const auto point = [](std::uint32_t of) {
        return direction_of(static_cast<float>(of * golden_turn) * (2 * pi * 0x1p-32f));
    };
    return unit(point(other) - point(index), {other > index ? 1.0f : -1.0f, 0});
}

/// Fills in the normals and gaps of a row of bodies, from `lane` on.
inline Contacts measure_contacts(const Bodies& b, const BodyLanes& me, const BodyLanes& other,
                                 const ContactBatch& batch, std::size_t lane, ContactRow& row) {
    constexpr float one_spot = 1e-9f;
    const Vecs offset = other.position - me.position;
    const Floats distance = length(offset);
    store(offset / at_least(distance, one_spot), row.normal_x[lane], row.normal_y[lane]);
    store(distance - (me.radius + other.radius), row.gap[lane]);
    const Mask together = ~equal(other.slot, me.slot) & ~(distance > one_spot);
    for (std::uint32_t bits = bits_of(together); bits != 0; bits &= bits - 1) {
        const std::size_t k = lane + std::countr_zero(bits);
        const Vec2 normal = parting_normal(b.index[batch.slots[k]], b.index[row.slot[k]]);
        row.normal_x[k] = normal.x;
        row.normal_y[k] = normal.y;
    }
    return load_contacts(row, lane, me.slot);
}

/// How far the agent may move toward a neighbour. The two shares of the gap sum to 1, since both
/// sides work them out from the same numbers; the one that pushes more gets more.
inline Floats share_of_gap(const CrowdStep& step, const BodyLanes& me, const BodyLanes& other,
                           const Contacts& c) {
    const Floats free = at_least(c.gap - splat(step.skin), 0);
    const Floats mine = at_least(dot(me.push, c.normal), 0) + 0.05f;
    const Floats theirs = at_least(-dot(other.push, c.normal), 0) + 0.05f;
    const Floats out_of_their_reach = free - other.max_speed * step.dt;
    return hn::Max(free * (mine / (mine + theirs)), out_of_their_reach);
}

/// The velocity nearest to `wish` by least squares over the broken limits, so that it changes
/// smoothly even where they conflict.
inline Vecs nearest_compromise(Vecs wish, std::span<const ContactRow> rows, std::size_t lane,
                               SoftLimits ContactRow::*which) {
    // Newton's method on a piecewise quadratic: each round solves for the limits now broken. A lane
    // that has its answer keeps it, so none depends on how long the others take.
    constexpr int rounds = 4;
    Vecs best = wish;
    for (int round = 0; round < rounds; ++round) {
        Floats xx = splat(1.0f);
        Floats xy = splat(0.0f);
        Floats yy = splat(1.0f);
        Vecs pull = wish;
        for (const ContactRow& row : rows) {
            const Vecs normal = load(row.normal_x[lane], row.normal_y[lane]);
            const Floats bound = load((row.*which).bound[lane]);
            const Vecs weighted =
                normal * where(dot(best, normal) > bound, load((row.*which).weight[lane]));
            xx += weighted.x * normal.x;
            xy += weighted.x * normal.y;
            yy += weighted.y * normal.y;
            pull = pull + weighted * bound;
        }
        const Vecs next = Vecs{yy * pull.x - xy * pull.y, xx * pull.y - xy * pull.x} /
                          at_least(xx * yy - xy * xy, 1);
        if (!any(~(next == best))) {
            break;
        }
        best = next;
    }
    return best;
}

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
