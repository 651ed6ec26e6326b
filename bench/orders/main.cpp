// How soon many agents that are ordered in one step are on their way.
// Usage: bench_orders LEVELS_FOLDER [CASE]
#include <fmt/core.h>

#include "grid/fields.hpp"
#include "measure.hpp"
#include "muster/level_file.hpp"
#include "muster/world.hpp"
#include "repeated_map.hpp"
#include "support/must.hpp"

namespace muster::bench {
namespace {

constexpr float dt = 1.0f / 30;
constexpr float speed = 3;
constexpr int steps = 120;

struct Orders {
    Terrain terrain;
    std::vector<Vec2> starts = {};
    std::vector<Cell> goals = {};  ///< The agents take them in turn.
};

Orders scattered(Terrain terrain, int agents, int goals) {
    Orders orders{std::move(terrain)};
    Random random(1);
    while (std::ssize(orders.goals) < goals) {
        orders.goals.push_back(test::random_open_cell(random, orders.terrain));
    }
    while (std::ssize(orders.starts) < agents) {
        orders.starts.push_back(test::random_place(random, orders.terrain, 1.6f));
    }
    return orders;
}

/// A wall parts the map's middle, where they stand, from all their goals.
Orders walled_in(Terrain terrain, int agents) {
    const CellRect pen{128, 128, 384, 384};
    for (const CellRect side : {CellRect{pen.x0, pen.y0, pen.x1, pen.y0 + 1},
                                CellRect{pen.x0, pen.y1 - 1, pen.x1, pen.y1},
                                CellRect{pen.x0, pen.y0, pen.x0 + 1, pen.y1},
                                CellRect{pen.x1 - 1, pen.y0, pen.x1, pen.y1}}) {
        must(terrain.set_cost(side, Terrain::wall));
    }
    Orders orders = scattered(std::move(terrain), 10 * agents, 10 * agents);
    const auto is_inside = [&](Cell cell) {
        return cell.x >= pen.x0 && cell.x < pen.x1 && cell.y >= pen.y0 && cell.y < pen.y1;
    };
    std::erase_if(orders.starts, [&](Vec2 at) { return !is_inside(orders.terrain.cell_at(at)); });
    std::erase_if(orders.goals, is_inside);
    orders.starts.resize(agents);
    orders.goals.resize(agents);
    return orders;
}

/// For each step, and the start, where everyone is.
using Tracks = std::vector<std::vector<Vec2>>;

Tracks run(const Orders& orders) {
    World world(orders.terrain);
    must(world.set_execution({.threads = 1}));
    std::vector<AgentId> agents;
    agents.reserve(orders.starts.size());
    for (const Vec2 start : orders.starts) {
        agents.push_back(
            must(world.add_agent({.position = start, .radius = 0.4f, .max_speed = speed})));
    }
    for (int step = 0; step < 30; ++step) {
        must(world.step(dt));  // Those that were put on each other part.
    }
    for (std::size_t agent = 0; agent < agents.size(); ++agent) {
        must(world.move_to(agents[agent],
                           orders.terrain.centre(orders.goals[agent % orders.goals.size()])));
    }
    Tracks tracks(steps + 1, std::vector<Vec2>(agents.size()));
    must(world.read_positions(tracks.front()));
    std::vector<double> times;
    for (int step = 1; step <= steps; ++step) {
        times.push_back(time_of([&] { must(world.step(dt)); }));
        must(world.read_positions(tracks[step]));
    }
    fmt::print("  median step {:.2f} ms, slowest {:.2f} ms\n", quantile(times, 0.5),
               quantile(times, 1));
    return tracks;
}

void report_waits(const Tracks& tracks) {
    std::vector<double> first_moves;
    std::vector<double> stands;
    for (std::size_t agent = 0; agent < tracks.front().size(); ++agent) {
        int first = steps + 1;
        int standing = 0;
        for (int step = steps; step > 0; --step) {
            const bool moves =
                length(tracks[step][agent] - tracks[step - 1][agent]) > 0.1f * speed * dt;
            first = moves ? step : first;
            standing += moves ? 0 : 1;
        }
        first_moves.push_back(first);
        stands.push_back(standing);
    }
    fmt::print(
        "  first move: median step {}, 99% by step {}; steps of {} spent standing: median {}, 90% "
        "under {}\n",
        quantile(first_moves, 0.5), quantile(first_moves, 0.99), steps, quantile(stands, 0.5),
        quantile(stands, 0.9));
}

/// By an exact field to each goal. Those that it does not reach are left out.
void report_progress(const Orders& orders, const Tracks& tracks) {
    std::vector<double> gains;
    std::vector<double> wrong_ways;
    for (std::size_t goal = 0; goal < orders.goals.size(); ++goal) {
        const FlowField field = must(FlowField::build(orders.terrain, {{orders.goals[goal]}}));
        for (std::size_t agent = goal; agent < orders.starts.size(); agent += orders.goals.size()) {
            const auto left = [&](int step) {
                return field.sample(tracks[step][agent]).value_or(FieldSample{}).remaining;
            };
            if (left(0) < speed * steps * dt) {
                continue;
            }
            int wrong = 0;
            int longest = 0;
            for (int step = 1; step <= steps; ++step) {
                wrong = left(step) > left(step - 1) + 0.1f * speed * dt ? wrong + 1 : 0;
                longest = std::max(longest, wrong);
            }
            gains.push_back(left(0) - left(steps));
            wrong_ways.push_back(longest * dt);
        }
    }
    fmt::print(
        "  after {:.0f} s nine in ten have gained {:.1f} m; {} of {} walk the wrong way for over a "
        "second, the worst for {:.1f} s\n",
        steps * dt, quantile(gains, 0.1),
        std::ranges::count_if(wrong_ways, [](double seconds) { return seconds > 1; }),
        wrong_ways.size(), quantile(wrong_ways, 1));
}

}  // namespace
}  // namespace muster::bench

int main(int argc, char** argv) try {
    using namespace muster;
    using namespace muster::bench;
    if (argc != 2 && argc != 3) {
        std::fputs("usage: bench_orders LEVELS_FOLDER [1000 | 5000 | large | walled]\n", stderr);
        return 2;
    }
    const auto map = [&](const char* name) {
        return must(load_terrain(std::filesystem::path(argv[1]) / "movingai" / name));
    };
    for (const std::string_view name : {"1000", "5000", "large", "walled"}) {
        if (argc == 3 && name != argv[2]) {
            continue;
        }
        const int count = name == "1000" ? 1000 : 5000;
        const Orders orders = name == "large"
                                  ? scattered(repeated(map("Paris_1_256.map"), 4096), 10'000, 20)
                              : name == "walled" ? walled_in(map("Aftershock.map"), 2000)
                                                 : scattered(map("Aftershock.map"), count, count);
        fmt::print("{}: {} agents, {} goals\n", name, orders.starts.size(), orders.goals.size());
        const Tracks tracks = run(orders);
        report_waits(tracks);
        if (name != "walled") {
            report_progress(orders, tracks);
        }
        std::fflush(stdout);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
