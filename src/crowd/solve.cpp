// Takes each agent through steering, negotiating and constraining.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "core/trig.hpp"
#include "crowd/close.hpp"
#include "crowd/contact.hpp"
#include "crowd/oncoming.hpp"

namespace muster {
namespace {

constexpr float steering_interval = 0.101f;  // Seconds; a little over, for rounding.

/// Each thread's working memory; large enough that only a pile-up makes it grow.
struct Scratch {
    Scratch() : close(8192) {
        contacts.reserve(512);
        limits.reserve(512);
        walls.reserve(128);
    }
    std::vector<CloseSlots> close;
    std::vector<Contact> contacts;
    std::vector<HalfPlane> limits;
    std::vector<WallContact> walls;
};

/// Bodies on one spot part as if each stood at its own point of a circle, so all can go outward.
Vec2 parting_direction(std::int32_t index) {
    constexpr std::uint32_t golden_turn = 0x9e3779b9;
    const std::uint32_t turn = static_cast<std::uint32_t>(index) * golden_turn;
    return direction_of(static_cast<float>(turn) * (2 * pi * 0x1p-32f));
}

Contact contact_with(const Bodies& b, std::size_t slot, std::int32_t other) {
    const Vec2 offset = b.position(other) - b.position(slot);
    const float distance = length(offset);
    const Vec2 normal =
        distance > 1e-9f
            ? offset / distance
            : unit(parting_direction(b.index[other]) - parting_direction(b.index[slot]),
                   {b.index[other] > b.index[slot] ? 1.0f : -1.0f, 0});
    return {normal, distance - (b.radius[slot] + b.radius[other]), other};
}

float wall_range(const CrowdStep& step, std::size_t slot) {
    return std::max(step.bodies.max_speed[slot] * step.dt + 2 * step.skin,
                    0.75f * step.bodies.radius[slot]);
}

void add_walls(const CrowdStep& step, std::size_t slot, Scratch& scratch) {
    Bodies& b = step.bodies;
    const float range = wall_range(step, slot);
    if (b.wall_gap[slot] >= range) {
        return;
    }
    b.wall_gap[slot] = std::min(step.navigator.wall_gap(b.place(slot), b.walker(slot)), 1000.0f);
    if (b.wall_gap[slot] < range) {
        scratch.walls.clear();
        step.navigator.walls_near(b.place(slot), b.walker(slot), range, scratch.walls);
        for (const WallContact& wall : scratch.walls) {
            scratch.contacts.push_back({wall.normal, wall.gap, Contact::wall});
        }
    }
}

/// The only write to another's slot. Every writer stores the same value, so order cannot matter.
void wake_those_pushed(const CrowdStep& step, Vec2 push, std::span<const Contact> contacts,
                       bool all) {
    Bodies& b = step.bodies;
    for (const Contact& contact : contacts) {
        if (contact.slot != Contact::wall && b.has(contact.slot, body_flag::asleep) &&
            (all || contact.gap < 0 || dot(push, contact.normal) * 0.35f > contact.gap)) {
            std::atomic_ref(b.woken[contact.slot]).store(1, std::memory_order_relaxed);
        }
    }
}

/// Amends the velocity that `form_wishes` left, for an agent that has something close.
void resolve(const CrowdStep& step, std::size_t slot, Scratch& scratch) {
    Bodies& b = step.bodies;
    Proposal chosen{.velocity = {}, .push = {}, .rank = b.own_rank[slot]};
    if (b.has(slot, body_flag::external)) [[unlikely]] {
        chosen.velocity = chosen.push = b.velocity(slot);
        wake_those_pushed(step, {}, scratch.contacts, chosen.velocity != Vec2{});
    } else {
        const Vec2 wish{b.next_push_x[slot], b.next_push_y[slot]};
        chosen = negotiate(step, slot, wish, scratch.contacts, scratch.limits);
        chosen.velocity = constrain(step, slot, chosen.velocity, scratch.contacts, scratch.limits);
        wake_those_pushed(step, chosen.push, scratch.contacts, false);
    }
    b.next_vx[slot] = chosen.velocity.x;
    b.next_vy[slot] = chosen.velocity.y;
    b.next_push_x[slot] = chosen.push.x;
    b.next_push_y[slot] = chosen.push.y;
    b.next_rank[slot] = chosen.rank;
    b.news[slot] = chosen.news;
}

void solve_batch(const CrowdStep& step, std::size_t begin, std::size_t end, Scratch& scratch) {
    Bodies& b = step.bodies;
    std::array<std::uint32_t, batch_slots + 1> starts;
    starts[0] = 0;
    list_close(step, begin, std::span(starts).subspan(1, end - begin), scratch.close);

    // Most agents have nothing close. Listing the others first saves a branch that cannot be
    // foreseen.
    std::array<std::uint32_t, batch_slots> busy;
    std::size_t busy_count = 0;
    for (std::size_t slot = begin; slot < end; ++slot) {
        const int reasons = static_cast<int>(starts[slot - begin] != starts[slot - begin + 1]) +
                            static_cast<int>(b.wall_gap[slot] < wall_range(step, slot)) +
                            static_cast<int>(b.has(slot, body_flag::external));
        busy[busy_count] = static_cast<std::uint32_t>(slot);
        busy_count +=
            b.has(slot, body_flag::asleep | body_flag::airborne) ? 0 : std::min(reasons, 1);
    }
    for (const std::uint32_t slot : std::span(busy).first(busy_count)) {
        scratch.contacts.clear();
        for (std::uint32_t entry = starts[slot - begin]; entry < starts[slot - begin + 1];
             ++entry) {
            const CloseSlots close = scratch.close[entry];
            for (std::uint32_t bits = close.bits; bits != 0; bits &= bits - 1) {
                const auto other = static_cast<std::int32_t>(close.first) + std::countr_zero(bits);
                scratch.contacts.push_back(contact_with(b, slot, other));
            }
        }
        add_walls(step, slot, scratch);
        if (!scratch.contacts.empty() || b.has(slot, body_flag::external)) {
            resolve(step, slot, scratch);
        }
    }
}

}  // namespace

void solve(const CrowdStep& step, std::size_t begin, std::size_t end) {
    thread_local Scratch scratch;
    Bodies& b = step.bodies;
    for (std::size_t slot = begin; slot < end; ++slot) {
        if (b.has(slot, body_flag::looks_far)) {
            b.oncoming[slot] = oncoming_traffic(step, slot, b.aim(slot));
        }
    }
    // The batches take turns at steering. Safety never waits: it is seen to in every step.
    const auto period = std::max(1U, static_cast<unsigned>(steering_interval / step.dt));
    for (std::size_t first = begin; first < end; first += batch_slots) {
        const std::size_t last = std::min(end, first + batch_slots);
        if ((step.number + first / batch_slots) % period == 0) {
            steer(step, first, last);
        }
        form_wishes(step, first, last);
        solve_batch(step, first, last, scratch);
    }
}

}  // namespace muster
