// Steering inside a World. Each agent's vehicle keeps the velocity that it wishes for, which the
// crowd then grants as far as it can; only the position is read back.
#include <algorithm>

#include "core/check.hpp"
#include "muster/world_steering.hpp"
#include "steering/drawing.hpp"
#include "steering/engine.hpp"
#include "world/directors/director.hpp"

namespace muster {
namespace {

using steering::Body;
using steering::Engine;
using steering::Guide;

Body body_of(AgentId id, const Agent& agent) {
    const Vehicle vehicle{xyz(agent.position.ground), xyz(agent.velocity), xyz(agent.facing)};
    return {{id, vehicle, agent.radius}, agent.position.height};
}

class WorldHost final : public steering::Host {
public:
    explicit WorldHost(Troop troop) : troop_(troop) {}

    [[nodiscard]] std::optional<Body> find(AgentId id) const override {
        return troop_.alive(id) ? std::optional(body_of(id, troop_.agent(id))) : std::nullopt;
    }

    void gather(Group group, std::vector<Body>& out) const override {
        for (const AgentId id : troop_.members(group)) {
            out.push_back(body_of(id, troop_.agent(id)));
        }
    }

    [[nodiscard]] bool guides() const override { return true; }
    /// A little more than the crowd's usual smoothing.
    [[nodiscard]] float lag() const override { return 0.12f; }

private:
    Troop troop_;
};

class SteeringDirector final : public Director {
public:
    Engine engine{Space::plane};

    void decide(Troop troop, float dt) override {
        if (engine.minds().empty()) {
            return;
        }
        engine.surroundings.set_level(&troop.level());
        for_each_mind(troop, [&](steering::Mind& mind) { read_agent(troop.agent(mind.id), mind); });
        engine.step(WorldHost(troop), troop.jobs(), dt);
        for_each_mind(troop, [&](steering::Mind& mind) { pass_on_wish(troop, mind); });
        for (std::uint32_t at = 0; at < engine.minds().size(); ++at) {
            if (const steering::Mind& mind = engine.minds()[at]; mind.guide != Guide::off) {
                const Vec3 goal = engine.memory(at).goal;
                troop.head_for(mind.id, {xy(goal), goal.z}, mind.guide == Guide::stop_at);
            }
        }
    }

    void release(AgentId id) override {
        if (const std::uint32_t at = engine.find(id); at != steering::none) {
            engine.remove(at);
        }
    }

    void draw(Troop troop, DrawList& list, const DrawOptions& options) const override {
        if ((options.layers & draw_layer::level) != 0) {
            for (const Obstacle& obstacle : engine.surroundings.obstacles()) {
                steering::draw_obstacle(list, obstacle, {});
            }
        }
        if ((options.layers & draw_layer::forces) != 0) {
            for (std::uint32_t at = 0; at < engine.minds().size(); ++at) {
                const Vec2 position = troop.agent(engine.minds()[at].id).position.ground;
                steering::draw_forces(list, engine, at, xyz(position), {});
            }
        }
    }

    void save(ByteWriter& out) const override { engine.save(out); }

    [[nodiscard]] std::unique_ptr<Director> load(ByteReader& in, Troop troop) const override {
        auto loaded = std::make_unique<SteeringDirector>();
        loaded->engine.library.functions = engine.library.functions;
        loaded->engine.load(in, [&](AgentId id) { return troop.obeys(id, Duty::steering); });
        return in.ok() ? std::move(loaded) : nullptr;
    }

private:
    template <class Job>
    void for_each_mind(Troop troop, Job job) {
        const auto minds = engine.minds();
        troop.jobs().run_ranges(minds.size(), 4 * steering::job_size,
                                [&](std::size_t begin, std::size_t end) {
                                    std::ranges::for_each(minds.subspan(begin, end - begin), job);
                                });
    }

    void read_agent(const Agent& agent, steering::Mind& mind) const {
        const VehicleSettings& vehicle = engine.library.plan(mind.plan).def.vehicle;
        mind.vehicle.position = xyz(agent.position.ground);
        mind.height = agent.position.height;
        mind.hint = agent.position.hint;
        mind.radius = agent.radius;
        mind.max_speed = agent.max_speed;
        mind.max_accel = std::clamp(agent.max_accel, 1e-9f, vehicle.max_force / vehicle.mass);
        if (mind.guide != Guide::off) {
            mind.vehicle.velocity = xyz(agent.velocity);
            steering::point_along(mind.vehicle, unit(mind.vehicle.velocity, mind.vehicle.forward));
        }
    }

    void pass_on_wish(Troop troop, steering::Mind& mind) const {
        if (mind.guide == Guide::off) {
            troop.drive(mind.id, xy(mind.vehicle.velocity));
        } else {
            troop.nudge(mind.id, xy(mind.push.drive));
        }
        // A facing that has been held stays held until the order ends, so it has to be kept up.
        if (mind.faced != 0 || engine.library.plan(mind.plan).def.vehicle.turn_rate > 0) {
            mind.faced = 1;
            troop.face(mind.id, xy(mind.vehicle.forward));
        }
    }
};

}  // namespace

std::unique_ptr<Director> make_steering_director() {
    return std::make_unique<SteeringDirector>();
}

Steering World::steering() {
    return Steering(*state_);
}

Engine& Steering::engine() const {
    return static_cast<SteeringDirector&>(Troop{*state_}.director(Duty::steering)).engine;
}

Result<> Steering::check_alive(AgentId agent) const {
    return Troop{*state_}.check_alive(agent);
}

Result<> Steering::steer(AgentId agent, SteeringId id) {
    Troop troop{*state_};
    MUSTER_TRY(troop.check_walker(agent));
    MUSTER_TRY(engine().library.find(id));
    if (engine().find(agent) == steering::none) {
        troop.enlist(agent, Duty::steering);
        const Agent now = troop.agent(agent);
        engine().add(agent, now.group, body_of(agent, now).seen.vehicle);
    }
    engine().assign(engine().find(agent), id.index);
    return {};
}

}  // namespace muster
