#include "world/snapshot/extras.hpp"

#include "muster/limits.hpp"

namespace muster {
namespace {

/// A flag, and the part's fields unless it is as it starts out.
template <class Io, class Part, class Fields>
void part(Io& io, Part& values, Fields fields) {
    bool is_stored = values != std::remove_const_t<Part>{};
    io(is_stored);
    if (is_stored) {
        fields(values);
    }
}

void fields(auto& io, auto& extras) {
    io(extras.away, extras.falls_short);
    part(io, extras.end_facing, [&](auto& facing) { io.direction(facing); });
    part(io, extras.traits, [&](auto& traits) {
        io(traits.user_data, traits.layers, traits.solid, traits.team, traits.flies);
        io.bounded(traits.max_speed, 0.0f, limits::speed);
    });
    part(io, extras.range, [&](auto& range) {
        io(range.is_set, range.by_group, range.group);
        for (auto* size : {&range.within, &range.half_size.x, &range.half_size.y,
                           &range.target_radius, &range.lead}) {
            io.bounded(*size, 0.0f, limits::coordinate);
        }
        for (auto* value : {&range.ahead.x, &range.ahead.y}) {
            io.bounded(*value, -4 * limits::coordinate, 4 * limits::coordinate);
        }
    });
    part(io, extras.displacement, [&](auto& moved) {
        io(moved.has_offset, moved.carried);
        io.bounded(moved.seconds, 0.0f, limits::shove_time);
        for (auto* value : {&moved.shove.x, &moved.shove.y, &moved.offset.x, &moved.offset.y}) {
            io.bounded(*value, -2 * limits::speed, 2 * limits::speed);
        }
    });
}

bool suits(const WorldState& state, const OrderState& order, const Extras& extras) {
    const Bodies& b = state.bodies;
    const bool chases = order.director == static_cast<std::uint8_t>(DirectorKind::chase);
    const bool is_still = extras.away || b.has(order.slot, body_flag::suspended);
    return (!extras.range.is_set || order.kind == OrderKind::go || chases) &&
           (!is_still || extras.displacement == Displacement{}) &&
           !(b.has(order.slot, body_flag::airborne) && (extras.away || extras.traits.flies));
}

void chassis_fields(auto& io, auto& chassis) {
    io.bounded(chassis.turn_rate, 0.0f, limits::turn_rate);
    io.bounded(chassis.turn_radius, 0.0f, limits::turn_radius);
    io.direction(chassis.held_facing);
}

void driver_fields(auto& io, auto& driver) {
    io.bounded(driver.manoeuvre.count, 0U,
               static_cast<std::uint32_t>(driver.manoeuvre.arcs.size()));
    for (auto& arc : std::span(driver.manoeuvre.arcs).first(driver.manoeuvre.count)) {
        io.bounded(arc.lock, -1.0f, 1.0f);
        io(arc.length);
    }
    io(driver.manoeuvre.goal, driver.shunted, driver.blocked, driver.pause);
    io.direction(driver.rest_facing);
    io.bounded(driver.nose, -1.0f, 1.0f);
}

/// Calls `load(index)` for each entry of a table, which has its own fields after it.
template <class Table, class Load>
void load_entries(const WorldState& state, const Table& table, ByteReader& in, Load load) {
    while (in.ok() && !in.rest().empty()) {
        const auto index = in.read<std::uint32_t>();
        if (in.require(
                index >= table.size() && index < state.orders.size() && state.orders[index].alive,
                "its agents do not add up")) {
            load(index);
        }
    }
}

}  // namespace

void save_extras(const WorldState& state, ByteWriter& out) {
    for (std::uint32_t index = 0; index < state.extras.size(); ++index) {
        if (state.extras[index] != Extras{}) {
            out(index);
            fields(out, state.extras[index]);
        }
    }
}

void load_extras(WorldState& state, ByteReader& in) {
    load_entries(state, state.extras, in, [&](std::uint32_t index) {
        Extras& extras = state.extras.edit(index);
        fields(in, extras);
        in.require(suits(state, state.orders[index], extras), "an agent is invalid");
        state.bodies.set(state.orders[index].slot, body_flag::away, extras.away);
        if (extras.displacement != Displacement{}) {
            state.displaced.push_back(index);
        }
    });
}

void save_vehicles(const WorldState& state, ByteWriter& out) {
    for (std::uint32_t index = 0; index < state.chassis.size(); ++index) {
        if (state.chassis[index].is_vehicle()) {
            out(index);
            chassis_fields(out, state.chassis[index]);
        }
    }
}

void load_vehicles(WorldState& state, ByteReader& in) {
    load_entries(state, state.chassis, in,
                 [&](std::uint32_t index) { chassis_fields(in, state.chassis.edit(index)); });
}

void save_drivers(const WorldState& state, ByteWriter& out) {
    out(state.manoeuvre_budget);
    for (std::uint32_t index = 0; index < state.chassis.size(); ++index) {
        if (state.chassis[index].is_vehicle()) {
            driver_fields(out, state.chassis[index].driver);
        }
    }
}

void load_drivers(WorldState& state, ByteReader& in) {
    in.bounded(state.manoeuvre_budget.left, -(1 << 24), SearchBudget::per_step);
    for (std::uint32_t index = 0; index < state.chassis.size(); ++index) {
        if (Chassis& chassis = state.chassis.edit(index); chassis.is_vehicle()) {
            driver_fields(in, chassis.driver);
            in.require(chassis.turn_radius > 0 || chassis.driver.manoeuvre.count == 0,
                       "a vehicle is invalid");
        }
    }
}

}  // namespace muster
