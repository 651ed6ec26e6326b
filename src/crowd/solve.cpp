// Takes each agent through sensing, negotiating and constraining.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>

#include "core/trig.hpp"
#include "crowd/contact.hpp"
#include "crowd/knob.hpp"
#include "crowd/oncoming.hpp"
#include "crowd/sense.hpp"

namespace muster {
namespace {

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

void add_walls(const CrowdStep& step, std::size_t slot, Scratch& scratch) {
    Bodies& b = step.bodies;
    const float range = std::max(b.max_speed[slot] * step.dt + 2 * step.skin, 0.75f * b.radius[slot]);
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
            (all || contact.gap < 0 || dot(push, contact.normal) * KNOB(waket, 0.4f) > contact.gap)) {
            std::atomic_ref(b.woken[contact.slot]).store(1, std::memory_order_relaxed);
        }
    }
}

Proposal choose(const CrowdStep& step, std::size_t slot, Vec2 wish, Scratch& scratch) {
    const Bodies& b = step.bodies;
    if (b.has(slot, body_flag::external | body_flag::airborne)) [[unlikely]] {
        const Vec2 velocity = b.has(slot, body_flag::external) ? b.velocity(slot)
                                                               : b.intent(slot) * b.max_speed[slot];
        wake_those_pushed(step, velocity, scratch.contacts, velocity != Vec2{});
        return {velocity, velocity, b.own_rank[slot]};
    }
    add_walls(step, slot, scratch);
    if (scratch.contacts.empty()) {
        return {truncate(accelerate(step, slot, wish), b.max_speed[slot]), wish, b.own_rank[slot]};
    }
    Proposal proposal = negotiate(step, slot, wish, scratch.contacts, scratch.limits);
    proposal.velocity = constrain(step, slot, proposal.velocity, scratch.contacts, scratch.limits);
    wake_those_pushed(step, proposal.push, scratch.contacts, false);
    return proposal;
}

}  // namespace

void solve(const CrowdStep& step, std::size_t begin, std::size_t end) {
    thread_local Scratch thread_scratch;
    Scratch& scratch = thread_scratch;
    Bodies& b = step.bodies;
    for (std::size_t slot = begin; slot < end; ++slot) {
        if (b.has(slot, body_flag::looks_far)) {
            b.oncoming[slot] = oncoming_traffic(step, slot, b.aim(slot));
        }
    }
    std::array<Sensed, sense_batch> batch;
    for (std::size_t first = begin; first < end; first += batch.size()) {
        const auto sensed = std::span(batch).first(std::min(batch.size(), end - first));
        sense(step, first, sensed, scratch.close);
        std::uint32_t next = 0;
        for (std::size_t slot = first; slot < first + sensed.size(); ++slot) {
            if (b.has(slot, body_flag::asleep)) {
                continue;
            }
            scratch.contacts.clear();
            for (; next < sensed[slot - first].close_end; ++next) {
                const CloseSlots close = scratch.close[next];
                for (std::uint32_t bits = close.bits; bits != 0; bits &= bits - 1) {
                    scratch.contacts.push_back(contact_with(b, slot, static_cast<std::int32_t>(close.first) + std::countr_zero(bits)));
                }
            }
            const Proposal chosen = choose(step, slot, sensed[slot - first].wish, scratch);
            b.next_vx[slot] = chosen.velocity.x;
            b.next_vy[slot] = chosen.velocity.y;
            b.next_push_x[slot] = chosen.push.x;
            b.next_push_y[slot] = chosen.push.y;
            b.next_rank[slot] = chosen.rank;
            b.news[slot] = chosen.news;
        }
    }
}

}  // namespace muster
