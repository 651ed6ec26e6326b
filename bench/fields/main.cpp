// Whole flow fields beside Boost.Graph and libtcod; repairs; and where a field beats paths.
#include <fmt/core.h>
#include <libtcod/fov.h>
#include <libtcod/path.h>

#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/dijkstra_shortest_paths.hpp>
#include <numbers>

#include "grid/fields.hpp"
#include "measure.hpp"
#include "muster/level_file.hpp"

namespace {

using namespace muster;
using bench::quantile;
using bench::time_of;

struct Step {
    double cost = 0;
};
using Graph = boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, Step,
                                                 boost::no_property, std::uint32_t, std::uint32_t>;

Graph boost_graph(const Terrain& terrain) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    std::vector<Step> steps;
    const auto is_open = [&](int x, int y) { return terrain.cost({x, y}) != Terrain::wall; };
    test::for_all_cells(terrain, [&](Cell from) {
        for (int y = from.y - 1; y <= from.y + 1; ++y) {
            for (int x = from.x - 1; x <= from.x + 1; ++x) {
                if (Cell{x, y} != from && is_open(from.x, from.y) && is_open(x, y) &&
                    is_open(x, from.y) && is_open(from.x, y)) {
                    edges.emplace_back(from.y * terrain.width() + from.x, y * terrain.width() + x);
                    steps.push_back({x != from.x && y != from.y ? std::numbers::sqrt2 : 1.0});
                }
            }
        }
    });
    return {boost::edges_are_sorted, edges.begin(), edges.end(), steps.begin(),
            static_cast<std::uint32_t>(terrain.width() * terrain.height())};
}

/// Prints the builds, and returns Muster's median.
double compare_builds(const Terrain& terrain, Random& random) {
    const Graph graph = boost_graph(terrain);
    std::vector<double> distances(boost::num_vertices(graph));
    const std::unique_ptr<TCOD_Map, decltype(&TCOD_map_delete)> map(
        TCOD_map_new(terrain.width(), terrain.height()), TCOD_map_delete);
    test::for_all_cells(terrain, [&](Cell cell) {
        TCOD_map_set_properties(map.get(), cell.x, cell.y, true,
                                terrain.cost(cell) != Terrain::wall);
    });
    const std::unique_ptr<TCOD_Dijkstra, decltype(&TCOD_dijkstra_delete)> tcod(
        TCOD_dijkstra_new(map.get(), std::numbers::sqrt2_v<float>), TCOD_dijkstra_delete);
    std::vector<double> ours, boosts, tcods;
    double worst = 0;
    double first = 0;
    for (int round = 0; round < 5; ++round) {
        const Cell goal = test::random_open_cell(random, terrain);
        const auto build = [&] { return *FlowField::build(terrain, {{goal}}); };
        const auto search = [&] {
            boost::dijkstra_shortest_paths(
                graph, goal.y * terrain.width() + goal.x,
                boost::weight_map(boost::get(&Step::cost, graph))
                    .distance_map(boost::make_iterator_property_map(
                        distances.begin(), boost::get(boost::vertex_index, graph))));
        };
        first = round == 0 ? time_of(build) : first;
        ours.push_back(std::min({time_of(build), time_of(build), time_of(build)}));
        boosts.push_back(std::min({time_of(search), time_of(search), time_of(search)}));
        tcods.push_back(time_of([&] { TCOD_dijkstra_compute(tcod.get(), goal.x, goal.y); }));
        const FlowField field = build();
        test::for_all_cells(terrain, [&](Cell cell) {
            const double theirs = std::min(distances[cell.y * terrain.width() + cell.x], 1e9);
            worst = std::max(worst, std::abs(field.integration(cell).value_or(1e9) - theirs));
        });
    }
    const double build = quantile(ours, 0.5);
    fmt::print(
        "  build {:.2f} ms; Boost.Graph {:.2f} ms ({:.1f}x); libtcod {:.2f} ms ({:.1f}x); costs "
        "differ from Boost's by at most {:.1e}\n",
        build, quantile(boosts, 0.5), quantile(boosts, 0.5) / build, quantile(tcods, 0.5),
        quantile(tcods, 0.5) / build, worst);
    fmt::print("  the first build {:.2f} ms ({:.1f}x)\n", first, boosts.front() / first);
    return build;
}

void time_repairs(Terrain terrain, Random& random, double build, bool shared) {
    FlowField field = *FlowField::build(terrain, {{test::random_open_cell(random, terrain)}});
    std::vector<double> times;
    for (int round = 0; round < 200; ++round) {
        const Cell at = test::random_open_cell(random, terrain);
        terrain.set_cost({at.x - 1, at.y - 1, at.x + 2, at.y + 2}, Terrain::wall);
        const auto reader = shared ? std::optional(field) : std::nullopt;
        times.push_back(time_of([&] { field.repair(terrain); }));
    }
    fmt::print("  repair {}: median {:.3f} ms ({:.3f} of a build), 90% under {:.3f} ms\n",
               shared ? "beside a reader's copy" : "in place", quantile(times, 0.5),
               quantile(times, 0.5) / build, quantile(times, 0.9));
}

void compare_paths(const Terrain& terrain, Random& random, double build) {
    constexpr int agents = 200;
    double searching = 0;
    double sampling = 0;
    std::vector<Place> corners;
    for (int round = 0; round < 10; ++round) {
        const Cell goal = test::random_open_cell(random, terrain);
        const FlowField field = *FlowField::build(terrain, {{goal}});
        std::array<Vec2, agents / 10> starts;
        std::generate(starts.begin(), starts.end(),
                      [&] { return test::random_place(random, terrain, 0.4f); });
        searching += time_of([&] {
            for (const Vec2 start : starts) {
                terrain.find_path(start, terrain.centre(goal), 0.4f, 1e9f, corners);
            }
        });
        sampling += time_of([&] {
            for (const Vec2 start : starts) {
                static_cast<void>(field.sample(start));
            }
        });
    }
    fmt::print("  a path {:.3f} ms, a first sample {:.1f} us: a field wins from {} agents\n",
               searching / agents, 1e3 * sampling / agents,
               static_cast<int>(build * agents / (searching - sampling)) + 1);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 2) {
        std::fputs("usage: bench_fields LEVELS_FOLDER\n", stderr);
        return 2;
    }
    for (const char* name : {"Aftershock.map", "32room_000.map"}) {
        const auto terrain = load_terrain(std::filesystem::path(argv[1]) / "movingai" / name);
        if (!terrain) {
            fmt::print(stderr, "{}\n", terrain.error().message);
            return 2;
        }
        fmt::print("{}\n", name);
        Random random(1);
        const double build = compare_builds(*terrain, random);
        time_repairs(*terrain, random, build, false);
        time_repairs(*terrain, random, build, true);
        compare_paths(*terrain, random, build);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
