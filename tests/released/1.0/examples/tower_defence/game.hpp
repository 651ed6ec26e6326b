// The rules of a small tower-defence game. Muster does all the moving.
#pragma once

#include <map>
#include <muster/world.hpp>
#include <muster/world_squads.hpp>
#include <set>
#include <vector>

namespace tower_defence {

using namespace muster;

struct Score {
    int shot_by_towers = 0;
    int shot_by_guards = 0;
    int lives = 20;          ///< Each raider that reaches the well takes one.
    std::set<AgentId> fled;  ///< The villagers who have had to run.
};

class Game {
public:
    static constexpr float dt = 1.0f / 30;
    static constexpr Box2 bounds{{0, 0}, {44, 20}};

    Game();

    /// Builds a tower of 2 × 2 cells, unless it would shut the raiders out or fall on someone.
    bool build_tower(Cell corner);
    /// Raiders come in at the gate, a few at a time, and make for the well.
    void send_wave(int raiders, float health);
    void step();

    [[nodiscard]] bool wave_is_over() const { return waiting_ == 0 && health_.empty(); }
    [[nodiscard]] const Score& score() const { return score_; }
    [[nodiscard]] DrawList picture() const;

private:
    [[nodiscard]] Vec2 position(AgentId id) const { return world_.agent(id)->position.ground; }

    void admit_raiders();
    void fire_towers();
    void command_guards();
    void hurt(AgentId raider, float damage, int& tally);
    void remove(AgentId raider);

    World world_;
    std::vector<Vec2> towers_;
    std::vector<Recruit> guards_;
    std::map<AgentId, float> health_;  ///< Of each raider.
    int waiting_ = 0;                  ///< Raiders of this wave that are still outside.
    float wave_health_ = 0;
    DrawList shots_;
    Score score_;
};

}  // namespace tower_defence
