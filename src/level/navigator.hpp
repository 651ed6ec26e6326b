// What the crowd needs from a level: walls to keep out of, and ways to goals.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/bytes.hpp"
#include "core/jobs.hpp"
#include "level/change_log.hpp"
#include "level/walls.hpp"
#include "muster/draw.hpp"

namespace muster {

class Terrain;
enum class LinkId : std::uint64_t;
namespace navmesh {
class Editor;
}  // namespace navmesh

/// One direction of an off-mesh link.
struct LinkWay {
    LinkId id = {};
    bool reversed = false;

    friend auto operator<=>(const LinkWay&, const LinkWay&) = default;
};

/// What the crowd has to know of an off-mesh link.
struct LinkRules {
    std::uint32_t kind = 0;
    std::uint32_t capacity = 0;  ///< 0 for any number.
};

/// One agent's way to one goal. Routes share searches behind the scenes.
using RouteId = std::uint32_t;
inline constexpr RouteId no_route = ~RouteId{0};

struct Guidance {
    enum class Kind : std::uint8_t {
        corner,   ///< Walk straight at `aim`; more of the way lies beyond it.
        end,      ///< `aim` is where the way ends.
        link,     ///< `aim` is the start of an off-mesh link that leads to `link_exit`.
        waiting,  ///< There is no answer yet; the other members mean nothing.
    };
    Kind kind = Kind::waiting;
    /// The way ends short of the goal, at the nearest place that can be reached.
    bool partial = false;
    /// The route has to be passed to Navigator::replan; until then, this is the best there is.
    bool needs_replan = false;
    /// As far along the way as the walker can go in a straight line. Toward a corner it is the
    /// tangent round that corner, and not a point on the near side of it.
    Place aim;
    /// The cost of the whole way from the walker, in metres of plain ground. It falls steadily as
    /// the walker advances, and walkers with one goal can be ordered by it to about 0.3 m.
    float remaining = 0;
    Place link_exit;
    LinkWay link = {};
};

/// The way of one that needs no route.
inline Guidance straight_to(Place goal, Place from) {
    return {.kind = Guidance::Kind::end,
            .aim = goal,
            .remaining = length(goal.ground - from.ground),
            .link_exit = {}};
}

/// Navigator::look_along, for a `guide(at)` that works on a copy of the route.
template <class Guide>
void trace_guidance(Guide guide, Place at, float distance, std::vector<Guidance>& ahead) {
    constexpr std::size_t most_legs = 256;
    ahead.clear();
    while (distance > 0 && ahead.size() < most_legs) {
        const Guidance way = guide(at);
        if (way.kind == Guidance::Kind::waiting || way.needs_replan) {
            return;
        }
        ahead.push_back(way);
        if (way.kind != Guidance::Kind::corner || way.aim.ground == at.ground) {
            return;
        }
        distance -= length(way.aim.ground - at.ground);
        at = way.aim;
    }
}

struct NavigatorTimes {
    double build_ms = 0;
    double cache_ms = 0;
};

/// Const members and `guide` may run on many threads at once, and allocate nothing once warm. The
/// others run alone, in an order that repeats.
class Navigator : public Walls {
public:
    /// The grid behind this navigator, if it is one. The game may edit it between steps.
    [[nodiscard]] virtual Terrain* terrain() { return nullptr; }
    /// The same for a navmesh.
    [[nodiscard]] virtual navmesh::Editor* mesh_editor() { return nullptr; }
    [[nodiscard]] virtual bool has_movement_class(std::uint8_t index) const = 0;
    /// It is told of every body, before the step in which that first walks.
    virtual void expect(Walker /*walker*/) {}
    [[nodiscard]] virtual LinkRules link_rules(LinkId /*id*/) const { return {}; }

    /// Takes in the edits since the last call, and returns boxes around them. Starts every step.
    virtual std::span<const Box2> apply_edits() { return {}; }
    /// Up to the last `apply_edits`.
    [[nodiscard]] virtual const ChangeLog& change_log() const = 0;
    /// Cheap: any search waits for `work`. `sharers` is how many agents now have this very goal.
    virtual RouteId open(Place from, Place goal, Walker walker, std::uint32_t sharers) = 0;
    virtual void close(RouteId route) = 0;
    [[nodiscard]] virtual bool is_open(RouteId route) const = 0;
    /// Cheap, like `open`.
    virtual void replan(RouteId route, Place from) = 0;
    /// One step's share of searching, budgeted in cells or polygons and never in time.
    virtual NavigatorTimes work(Jobs& jobs) = 0;
    /// The way on from wherever the crowd has pushed the walker. Writes only to its own route.
    virtual Guidance guide(RouteId route, Place at) = 0;
    /// Replaces `ahead` with what `guide` would answer from `at`, then from that aim, and so on for
    /// `distance` metres. It stops at the end, at a link, and short of any answer that has to wait.
    virtual void look_along(RouteId route, Place at, float distance,
                            std::vector<Guidance>& ahead) const = 0;

    virtual void draw(DrawList& list, const DrawOptions& options) const = 0;

    /// What a saved game keeps of the level.
    virtual void save_level(ByteWriter& out) const = 0;
    /// All else that later answers depend on, but no bulk that can be worked out again.
    virtual void save_routes(ByteWriter& out) const = 0;
    /// A navigator in the saved state, or without `routes` one that has none. It may share caches
    /// with this one, which stays as it is. Null, with a reader failed, if the bytes are bad.
    [[nodiscard]] virtual std::unique_ptr<Navigator> load(ByteReader& level,
                                                          ByteReader* routes) const = 0;
};

}  // namespace muster
