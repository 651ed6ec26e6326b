// Takes the agents of a piece through steering, negotiating and constraining.
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <numeric>

#include "crowd/close.hpp"
#include "crowd/constrain.hpp"
#include "crowd/negotiate.hpp"
#include "crowd/oncoming.hpp"

namespace muster {
namespace {

constexpr float steering_interval = 0.101f;  // Seconds; a little over, for rounding.
constexpr float waking_time = 0.35f;         // Seconds before a push would reach a sleeper.

/// Each thread's working memory; large enough that only a pile-up makes it grow.
struct Scratch {
    Scratch() : runs(2048), close(16384), rows(64) {
        contacts.reserve(rows.size());
        limits.reserve(rows.size());
        walls.reserve(4 * piece_slots);
    }
    std::vector<Run> runs;
    std::vector<std::int32_t> close;
    std::vector<WallContact> walls;
    std::vector<ContactRow> rows;
    std::vector<Contact> contacts;
    std::vector<HalfPlane> limits;
};

/// An agent that has something close: stretches of Scratch::close and Scratch::walls.
struct Busy {
    std::int32_t slot;
    std::uint32_t first_body;
    std::uint32_t bodies;
    std::uint32_t first_wall;
    std::uint32_t walls;
};

/// Appends the walls that the agent has to mind, and returns how many they are.
std::uint32_t list_walls(const CrowdStep& step, std::size_t slot, std::vector<WallContact>& walls) {
    Bodies& b = step.bodies;
    const float range =
        std::max(b.max_speed[slot] * step.dt + 2 * step.skin, 0.75f * b.radius[slot]);
    if (b.wall_gap[slot] >= range) {
        return 0;
    }
    const std::size_t before = walls.size();
    b.wall_gap[slot] = std::min(step.navigator.wall_gap(b.place(slot), b.walker(slot)), 1000.0f);
    if (b.wall_gap[slot] < range) {
        step.navigator.walls_near(b.place(slot), b.walker(slot), range, walls);
    }
    return static_cast<std::uint32_t>(walls.size() - before);
}

/// Lists the busy agents so that those with as many contacts come together, and fill their lanes.
std::span<const Busy> list_busy(const CrowdStep& step, std::size_t begin,
                                std::span<const std::uint32_t> counts, Scratch& scratch,
                                std::array<Busy, piece_slots>& sorted) {
    constexpr std::uint32_t kinds = 16;
    const auto kind_of = [](const Busy& one) {
        return std::min(one.bodies + one.walls, kinds - 1);
    };
    std::array<Busy, piece_slots> busy;
    std::size_t count = 0;
    std::uint32_t first_body = 0;
    scratch.walls.clear();
    for (std::size_t k = 0; k < counts.size(); ++k) {
        if (!step.bodies.has(begin + k, body_flag::asleep | body_flag::airborne)) {
            const auto first_wall = static_cast<std::uint32_t>(scratch.walls.size());
            const std::uint32_t walls = list_walls(step, begin + k, scratch.walls);
            busy[count] = {static_cast<std::int32_t>(begin + k), first_body, counts[k], first_wall,
                           walls};
            count += std::min(
                1U, counts[k] + walls + (step.bodies.flags[begin + k] & body_flag::external));
        }
        first_body += counts[k];
    }
    std::array<std::uint32_t, kinds + 1> starts{};
    for (const Busy& one : std::span(busy).first(count)) {
        ++starts[kind_of(one) + 1];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const Busy& one : std::span(busy).first(count)) {
        sorted[starts[kind_of(one)]++] = one;
    }
    return std::span(sorted).first(count);
}

/// Lanes to spare repeat the last agent.
void form_huddle(std::span<const Busy> agents, Scratch& scratch, Huddle& huddle) {
    const std::size_t bodies = std::ranges::max(agents, {}, &Busy::bodies).bodies;
    const std::size_t walls = std::ranges::max(agents, {}, &Busy::walls).walls;
    scratch.rows.resize(std::max(scratch.rows.size(), bodies + walls));
    huddle.rows = std::span(scratch.rows).first(bodies + walls);
    huddle.body_rows = bodies;
    for (std::size_t lane = 0; lane < max_lanes; ++lane) {
        const Busy& one = agents[std::min(lane, agents.size() - 1)];
        huddle.slots[lane] = one.slot;
        for (std::uint32_t k = 0; k < bodies; ++k) {
            const std::int32_t other = scratch.close[one.first_body + std::min(k, one.bodies)];
            huddle.rows[k].slot[lane] = k < one.bodies ? other : one.slot;
        }
        for (std::uint32_t k = 0; k < walls; ++k) {
            const WallContact wall =
                k < one.walls ? scratch.walls[one.first_wall + k] : WallContact{};
            ContactRow& row = huddle.rows[bodies + k];
            row.slot[lane] = k < one.walls ? Contact::wall : one.slot;
            row.normal_x[lane] = wall.normal.x;
            row.normal_y[lane] = wall.normal.y;
            row.gap[lane] = wall.gap;
        }
    }
}

/// The only write to another's slot. Every writer stores the same value, so order cannot matter.
void wake_those_pushed(Bodies& b, Vec2 push, std::span<const Contact> contacts, bool all) {
    for (const Contact& contact : contacts) {
        if (contact.slot != Contact::wall && b.has(contact.slot, body_flag::asleep) &&
            (all || contact.gap < 0 || dot(push, contact.normal) * waking_time > contact.gap)) {
            std::atomic_ref(b.woken[contact.slot]).store(1, std::memory_order_relaxed);
        }
    }
}

/// Amends a proposal that may not be safe, and wakes those that it pushes.
void take_care(const CrowdStep& step, Huddle& huddle, std::size_t lane, Scratch& scratch) {
    Bodies& b = step.bodies;
    const std::int32_t slot = huddle.slots[lane];
    scratch.contacts.clear();
    for (const ContactRow& row : huddle.rows) {
        if (row.slot[lane] != slot) {
            scratch.contacts.push_back({{row.normal_x[lane], row.normal_y[lane]},
                                        row.gap[lane],
                                        row.share[lane],
                                        row.slot[lane]});
        }
    }
    Vec2 velocity = b.velocity(slot);
    if (b.has(slot, body_flag::external)) [[unlikely]] {
        huddle.push_x[lane] = velocity.x;
        huddle.push_y[lane] = velocity.y;
        huddle.rank[lane] = b.own_rank[slot];
        huddle.news[lane] = 0;
        wake_those_pushed(b, {}, scratch.contacts, velocity != Vec2{});
    } else {
        velocity = constrain(step, slot, {huddle.vx[lane], huddle.vy[lane]}, scratch.contacts,
                             scratch.limits);
        wake_those_pushed(b, {huddle.push_x[lane], huddle.push_y[lane]}, scratch.contacts, false);
    }
    huddle.vx[lane] = velocity.x;
    huddle.vy[lane] = velocity.y;
}

/// Amends what `form_wishes` left, for up to max_lanes agents that have something close.
void resolve(const CrowdStep& step, std::span<const Busy> agents, Scratch& scratch) {
    Bodies& b = step.bodies;
    Huddle huddle;
    form_huddle(agents, scratch, huddle);
    negotiate(step, huddle);
    for (std::uint32_t bits = huddle.delicate & ((1U << agents.size()) - 1); bits != 0;
         bits &= bits - 1) {
        take_care(step, huddle, std::countr_zero(bits), scratch);
    }
    for (std::size_t lane = 0; lane < agents.size(); ++lane) {
        const std::int32_t slot = huddle.slots[lane];
        b.next_vx[slot] = huddle.vx[lane];
        b.next_vy[slot] = huddle.vy[lane];
        b.next_push_x[slot] = huddle.push_x[lane];
        b.next_push_y[slot] = huddle.push_y[lane];
        b.next_rank[slot] = huddle.rank[lane];
        b.news[slot] = huddle.news[lane];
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
    std::array<std::uint32_t, piece_slots> counts{};
    std::size_t listed = 0;
    for (std::size_t first = begin; first < end; first += batch_slots) {
        const std::size_t last = std::min(end, first + batch_slots);
        if ((step.number + first / batch_slots) % period == 0) {
            steer(step, first, last, scratch.runs);
        }
        form_wishes(step, first, last);
        listed = list_close(step, first, std::span(counts).subspan(first - begin, last - first),
                            scratch.runs, scratch.close, listed);
    }
    std::array<Busy, piece_slots> room;
    const auto busy = list_busy(step, begin, std::span(counts).first(end - begin), scratch, room);
    for (std::size_t first = 0; first < busy.size(); first += max_lanes) {
        resolve(step, busy.subspan(first, std::min(max_lanes, busy.size() - first)), scratch);
    }
}

}  // namespace muster
