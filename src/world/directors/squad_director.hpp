// The squads of a World, each under the id of its target.
#pragma once

#include <map>
#include <vector>

#include "muster/world_squads.hpp"
#include "tactics/squad_state.hpp"
#include "world/directors/director.hpp"

namespace muster {

class SquadDirector final : public Director {
public:
    struct WorldSquad {
        AgentId target;
        std::vector<Recruit> recruits;  ///< One for each member of `squad`, then those put away.
        tactics::SquadState squad;
        std::vector<Soldier> soldiers;  ///< Scratch memory.
        bool is_new = false;            ///< Scratch: this step is its first.

        [[nodiscard]] std::size_t index_of(AgentId soldier) const;
        [[nodiscard]] std::span<const Recruit> present() const {
            return std::span(recruits).first(squad.members().size());
        }
        void seat(DirectorContext context, const Recruit& recruit);
        Recruit unseat(AgentId soldier);
        /// The order of member `index`, with its line of fire as the agents stand now.
        [[nodiscard]] SoldierOrder order_now(DirectorContext context, std::size_t index) const;
    };

    /// The recruit is enlisted, and is in no squad.
    void add(DirectorContext context, const Recruit& recruit, AgentId target);
    /// Null if there is none.
    [[nodiscard]] WorldSquad* unit_round(AgentId target);
    [[nodiscard]] WorldSquad* unit_of(AgentId soldier);
    [[nodiscard]] const std::map<AgentId, WorldSquad>& units() const { return units_; }

    void decide(DirectorContext context, float dt) override;
    void release(AgentId id) override;
    void note_presence(DirectorContext context, AgentId id) override;
    void describe(DirectorContext context, AgentId id, AgentOrder& order) const override;
    void draw(DirectorContext context, DrawList& list, const DrawOptions& options) const override;
    void save_durable(ByteWriter& out) const override;
    void save_transient(ByteWriter& out) const override;
    void load_durable(ByteReader& in, DirectorContext context, const Director& old) override;
    void load_transient(ByteReader& in, DirectorContext context) override;

private:
    std::map<AgentId, WorldSquad> units_;
    std::map<AgentId, AgentId> target_of_;        ///< Of each soldier.
    std::vector<WorldSquad*> listed_;             ///< Scratch memory.
    std::vector<tactics::Workspace> workspaces_;  ///< One for each piece of the parallel loop.
};

}  // namespace muster
