// The evaders of a World, and the threats that they look out for.
#pragma once

#include <map>
#include <vector>

#include "evasion/evader_state.hpp"
#include "muster/spatial.hpp"
#include "muster/world_evaders.hpp"
#include "world/directors/director.hpp"

namespace muster {

class EvasionDirector final : public Director {
public:
    struct Order {
        ThreatList threats;  ///< Sorted, with no repeats.
        evasion::EvaderState evader;
    };

    /// `id` is enlisted. A flight that is under way goes on.
    void give_order(AgentId id, const ThreatList& threats, const EvasionSettings& settings);
    [[nodiscard]] Result<Order*> find(DirectorContext context, AgentId id);
    [[nodiscard]] std::vector<AgentId> agents() const;
    /// Both are valid.
    void set_weight(DirectorContext context, AgentId threat, float weight);
    [[nodiscard]] float weight_of(AgentId threat) const;

    void decide(DirectorContext context, float dt) override;
    void release(AgentId id) override;
    void describe(DirectorContext /*context*/, AgentId /*id*/, AgentOrder& order) const override {
        order.kind = AgentOrder::Kind::evade;
    }
    void draw(DirectorContext context, DrawList& list, const DrawOptions& options) const override;
    void save_durable(ByteWriter& out) const override;
    void save_transient(ByteWriter& out) const override;
    void load_durable(ByteReader& in, DirectorContext context, const Director& old) override;
    void load_transient(ByteReader& in, DirectorContext context) override;

private:
    /// A group that somebody fears, as it is in this step.
    struct ThreatGroup {
        std::size_t evaders = 0;
        std::vector<Threat> threats;
        std::vector<Vec2> points;
        float cell_size = 0;
        SpatialIndex index = SpatialIndex::tree();
    };
    /// One for each piece of the parallel loop.
    struct Scratch {
        std::vector<Nearby> nearby;
        std::vector<Threat> threats;
        std::uint32_t cornered = 0;
        std::vector<std::uint32_t> wanting_routes;  ///< Indices into `listed_`.
    };

    void stop_fearing(std::span<const Group> groups);
    void survey(DirectorContext context);
    [[nodiscard]] Threat as_threat(DirectorContext context, AgentId id) const;
    /// Leaves the threats in `scratch`.
    void gather(DirectorContext context, AgentId id, const ThreatList& threats, Vec2 centre,
                float range, Scratch& scratch) const;
    void decide_for(DirectorContext context, std::size_t index, Scratch& scratch, float dt) const;
    void plan_routes(DirectorContext context);

    std::map<AgentId, Order> orders_;
    std::map<Group, ThreatGroup> threat_groups_;
    std::vector<std::pair<AgentId, Order*>> listed_;  ///< `orders_` as an array; empty when stale.
    std::vector<Scratch> scratch_;
    std::map<AgentId, float> weights_;  ///< Those other than 1.
    std::uint32_t cornered_ = 0;        ///< How many were, in the last step.
    WalkGraphs graphs_;
};

}  // namespace muster
