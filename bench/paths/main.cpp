// Whole paths on the rows of Moving AI scenarios, beside Detour on a navmesh of the same map.
// Usage: bench_paths NAME.map.scen...
#include <DetourNavMeshQuery.h>
#include <fmt/core.h>

#include <fstream>

#include "detour_mesh.hpp"
#include "measure.hpp"
#include "muster/level_file.hpp"
#include "support/must.hpp"

namespace muster::bench {
namespace {

constexpr float radius = 0.4f;
constexpr int rounds = 5;

struct Row {
    Vec2 from;
    Vec2 to;
    double optimal = 0;  ///< From cell to cell, so that a taut way may be shorter.
};

std::vector<Row> read_rows(const std::filesystem::path& path, const Terrain& terrain) {
    std::ifstream file(path);
    std::vector<Row> rows;
    std::string word;
    std::getline(file, word);
    Cell from;
    Cell to;
    for (double optimal = 0;
         file >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> optimal;) {
        rows.push_back({terrain.centre(from), terrain.centre(to), optimal});
    }
    require(!rows.empty(), "read a row");
    return rows;
}

/// Its polygons at both ends are looked up beforehand.
class DetourPaths {
public:
    DetourPaths(const Terrain& terrain, std::span<const Row> rows) {
        bake(terrain, radius, mesh_);
        require(dtStatusSucceed(query_.init(&mesh_, 32768)), "make a query");
        for (const Row& row : rows) {
            ends_.push_back({end_at(row.from), end_at(row.to)});
        }
    }

    /// The length of a row's way.
    float find(std::size_t row) {
        const auto& [from, to] = ends_[row];
        int polygons = 0;
        int corners = 0;
        query_.findPath(from.polygon, to.polygon, from.point, to.point, &filter_, polygons_.data(),
                        &polygons, most);
        query_.findStraightPath(from.point, to.point, polygons_.data(), polygons, corners_.data(),
                                nullptr, nullptr, &corners, most);
        float total = 0;
        for (std::size_t at = 3; at < 3 * static_cast<std::size_t>(corners); at += 3) {
            total +=
                length(Vec2{corners_[at] - corners_[at - 3], corners_[at + 2] - corners_[at - 1]});
        }
        return total;
    }

private:
    static constexpr int most = 2048;

    struct End {
        dtPolyRef polygon = 0;
        float point[3] = {};
    };

    End end_at(Vec2 place) {
        const float point[] = {place.x, voxel_height, place.y};
        const float reach[] = {2, 2, 2};
        End end;
        query_.findNearestPoly(point, reach, &filter_, &end.polygon, end.point);
        return end;
    }

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
    dtQueryFilter filter_;
    std::vector<std::array<End, 2>> ends_;
    std::array<dtPolyRef, most> polygons_{};
    std::array<float, std::size_t{3} * most> corners_{};
};

/// Returns the microseconds of a way in the best round. `find(row)` gives its length.
template <class Find>
double measure(std::string_view name, std::span<const Row> rows, Find find) {
    std::vector<double> lengths(rows.size());
    std::array<double, rounds> times{};
    for (double& time : times) {
        const double whole = time_of([&] {
            for (std::size_t row = 0; row < rows.size(); ++row) {
                lengths[row] = find(row);
            }
        });
        time = 1e3 * whole / static_cast<double>(rows.size());
    }
    double total = 0;
    double optimal = 0;
    std::vector<double> ratios;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        total += lengths[row];
        optimal += rows[row].optimal;
        ratios.push_back(lengths[row] / std::max(rows[row].optimal, 1e-3));
    }
    const double best = std::ranges::min(times);
    fmt::print(
        "  {:<7} {:.1f} us a way ({:.1f} in the first round); {:.3f} of the optimal length, 99% "
        "under {:.3f}, at worst {:.3f}\n",
        name, best, times.front(), total / optimal, quantile(ratios, 0.99), quantile(ratios, 1));
    return best;
}

void compare(const std::filesystem::path& scenario) {
    const Terrain terrain = must(load_terrain(std::filesystem::path(scenario).replace_extension()));
    const std::vector<Row> rows = read_rows(scenario, terrain);
    fmt::print("{}, {} rows\n", scenario.filename().string(), rows.size());
    const double ours = measure("Muster", rows, [&](std::size_t row) {
        return terrain.path_length(rows[row].from, rows[row].to, radius, 1e9f).value_or(1e9f);
    });
    DetourPaths peer(terrain, rows);
    const double theirs = measure("Detour", rows, [&](std::size_t row) { return peer.find(row); });
    fmt::print("  {:.2f} times as fast\n", theirs / ours);
}

}  // namespace
}  // namespace muster::bench

int main(int argc, char** argv) try {
    if (argc < 2) {
        std::fputs("usage: bench_paths NAME.map.scen...\n", stderr);
        return 2;
    }
    for (const char* scenario : std::span(argv + 1, argv + argc)) {
        muster::bench::compare(scenario);
    }
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
