// 200 agents on each mesh in a folder, beside DetourCrowd on the same polygons.
// Usage: bench_navmesh FOLDER_OF_OBJ_FILES [SEEDS]
#include <DetourCrowd.h>
#include <fmt/core.h>

#include <array>
#include <set>

#include "bake/bake.hpp"
#include "detour_preset.hpp"
#include "measure.hpp"
#include "navmesh/detour_judge.hpp"
#include "navmesh/errands.hpp"

namespace muster::testing {
namespace {

constexpr std::size_t agent_count = 200;
constexpr int timed_steps = 300;  // Ten seconds, in which most are still under way.
constexpr int rounds = 3;

/// The same errands in DetourCrowd.
class Peer {
public:
    Peer(dtNavMesh& mesh, const std::vector<Errand>& errands) {
        const AgentDef def;
        crowd_.init(static_cast<int>(errands.size()), def.radius, &mesh);
        const auto params = bench::use_cheapest_preset(crowd_, def.radius, def.max_speed);
        const auto floats = [](Place p) { return std::array{p.ground.x, p.height, p.ground.y}; };
        for (const Errand& errand : errands) {
            dtPolyRef polygon = 0;
            crowd_.getNavMeshQuery()->findNearestPoly(floats(errand.goal).data(),
                                                      crowd_.getQueryHalfExtents(),
                                                      crowd_.getFilter(0), &polygon, nullptr);
            const int index = crowd_.addAgent(floats(errand.start).data(), &params);
            if (!crowd_.requestMoveTarget(index, polygon, floats(errand.goal).data())) {
                throw std::runtime_error("DetourCrowd refused an order");
            }
        }
    }

    void step() { crowd_.update(mesh_dt, nullptr); }

    /// The deepest over the timed steps.
    float overlap() {
        std::vector<Agent> agents(crowd_.getAgentCount());
        float deepest = 0;
        for (int i = 0; i < timed_steps; ++i) {
            step();
            for (int index = 0; index < crowd_.getAgentCount(); ++index) {
                const dtCrowdAgent& agent = *crowd_.getAgent(index);
                agents[index].position = {agent.npos[0], agent.npos[2], agent.npos[1]};
                agents[index].radius = agent.params.radius;
            }
            deepest = std::max(deepest, deepest_floor_overlap(agents));
        }
        return deepest;
    }

private:
    dtCrowd crowd_;
};

void print_row(const std::string& name, dtNavMesh& polygons, std::size_t goals, int seeds) {
    const NavMesh mesh = NavMesh::adopt(polygons).value();
    const DetourJudge judge(polygons);
    Outcome all;
    double ours = 0;
    double theirs = 0;
    double slowest = 0;
    float their_overlap = 0;
    for (int seed = 0; seed < seeds; ++seed) {
        const std::vector<Errand> errands = random_errands(mesh, seed, agent_count, goals);
        World watched = send_out(mesh, errands);
        const Outcome one = watch(watched, 240, [&](Place at) { return judge.on_mesh(at); });
        all = {all.arrived + one.arrived, std::max(all.steps, one.steps),
               all.off_mesh + one.off_mesh, std::max(all.overlap, one.overlap)};
        their_overlap = std::max(their_overlap, Peer(polygons, errands).overlap());
        bench::StepCosts our_costs;
        bench::StepCosts their_costs;
        for (int round = 0; round < rounds; ++round) {
            World world = send_out(mesh, errands);
            our_costs.add_round(timed_steps, [&] { must(world.step(mesh_dt)); });
            Peer peer(polygons, errands);
            their_costs.add_round(timed_steps, [&] { peer.step(); });
        }
        ours += our_costs.mean() / seeds;
        theirs += their_costs.mean() / seeds;
        slowest = std::max(slowest, our_costs.slowest());
    }
    fmt::print(
        "| {} | {} | {} of {} | {:.0f} s | {:.3f} m | {} | {:.3f} ms ({:.2f}) | {:.3f} ms | {:.1f} "
        "| "
        "{:.2f} m |\n",
        name, goals, all.arrived, seeds * agent_count, all.steps * mesh_dt, all.overlap,
        all.off_mesh, ours, slowest, theirs, theirs / ours, their_overlap);
}

void print_table(const std::filesystem::path& folder, int seeds) {
    const std::set<std::filesystem::path> files(std::filesystem::directory_iterator(folder), {});
    fmt::print(
        "| Mesh | Goals | Arrived | Last arrival | Overlap | Off the mesh | Muster's step "
        "(slowest) | "
        "DetourCrowd's step | Times as fast | DetourCrowd's overlap |\n"
        "|---|---|---|---|---|---|---|---|---|---|\n");
    for (const auto& file : files) {
        if (file.extension() != ".obj") {
            continue;
        }
        const auto polygons = load_obj(file).and_then(
            [](const MeshGeometry& geometry) { return navmesh::bake_detour(geometry, {}); });
        if (!polygons) {
            throw std::runtime_error(polygons.error().message);
        }
        for (const std::size_t goals : {agent_count, std::size_t{4}}) {
            print_row(file.stem().string(), **polygons, goals, seeds);
        }
    }
}

}  // namespace
}  // namespace muster::testing

int main(int argc, char** argv) try {
    const int seeds = argc > 2 ? std::stoi(argv[2]) : 3;
    if (argc < 2 || seeds < 1) {
        throw std::runtime_error("usage: bench_navmesh FOLDER_OF_OBJ_FILES [SEEDS]");
    }
    muster::testing::print_table(argv[1], seeds);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
