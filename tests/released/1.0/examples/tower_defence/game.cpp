#include "game.hpp"

#include <muster/flow_field.hpp>
#include <muster/world_evaders.hpp>

namespace tower_defence {
namespace {

constexpr Group raiders{0};
constexpr Group guards{1};
constexpr Group villagers{2};

constexpr Vec2 gate{1, 10};
constexpr Vec2 well{41.5f, 10.5f};
constexpr float tower_range = 4;   // Metres.
constexpr float guard_range = 14;  // Metres from the well.
constexpr float tower_damage = 1;  // A second.
constexpr float guard_damage = 5;  // A second.

/// A field, and east of it a village behind a palisade.
Terrain valley() {
    Terrain terrain = Terrain::create(44, 20).value();
    terrain.set_cost({27, 0, 28, 8}, Terrain::wall);
    terrain.set_cost({27, 12, 28, 20}, Terrain::wall);
    return terrain;
}

}  // namespace

Game::Game() : world_(valley()) {
    for (const Role role : {Role::tank, Role::assault, Role::assault, Role::assassin}) {
        const Place post{38, 7 + 2 * static_cast<float>(guards_.size())};
        guards_.push_back(
            {*world_.add_agent({.position = post, .max_speed = 4.5f, .group = guards}), role});
    }
    for (const Place home : {Place{30, 7}, {31, 12}, {33, 9}, {34, 14}, {35, 6}, {36, 11}}) {
        const AgentId villager = *world_.add_agent(
            {.position = home, .radius = 0.3f, .max_speed = 4, .group = villagers});
        world_.evaders().evade(villager, raiders, {.alert_radius = 4, .flight_time = 1});
    }
}

bool Game::build_tower(Cell corner) {
    Terrain& terrain = *world_.terrain();
    const CellRect site{corner.x, corner.y, corner.x + 2, corner.y + 2};
    std::vector<Vec2> walkers{gate};
    for (const AgentId id : world_.agents()) {
        walkers.push_back(position(id));
    }
    // A site that is off the map is an error, and is refused too.
    if (would_cut_off(terrain, site, {.goals = {terrain.cell_at(well)}}, walkers).value_or(true)) {
        return false;
    }
    terrain.set_cost(site, Terrain::wall);  // Raiders that are under way find new ways.
    towers_.push_back(terrain.centre(corner) + Vec2{0.5f, 0.5f});
    return true;
}

void Game::send_wave(int count, float health) {
    waiting_ = count;
    wave_health_ = health;
}

void Game::step() {
    shots_.clear();
    admit_raiders();
    fire_towers();
    command_guards();
    world_.step(dt);
    for (const Event& event : world_.events()) {
        if (event.status == Status::arrived && health_.contains(event.agent)) {
            remove(event.agent);
            --score_.lives;
        }
    }
    for (const AgentId villager : world_.evaders().agents()) {
        if (world_.evaders().evasion(villager)->fleeing) {
            score_.fled.insert(villager);
        }
    }
}

void Game::admit_raiders() {
    if (waiting_ > 0 && world_.step_count() % 6 == 0) {
        const Vec2 start = gate + Vec2{0, static_cast<float>(--waiting_ % 3 - 1)};
        const AgentId raider =
            *world_.add_agent({.position = start, .max_speed = 4, .group = raiders});
        world_.move_to(raider, well);
        health_[raider] = wave_health_;
    }
}

void Game::fire_towers() {
    for (const Vec2 tower : towers_) {
        if (const auto raider = *world_.nearest(tower, raiders, tower_range)) {
            shots_.push_back({Shape::Kind::line, {230, 140, 20}, tower, position(*raider)});
            hurt(*raider, tower_damage * dt, score_.shot_by_towers);
        }
    }
}

/// The guards surround one raider until it falls, and then the one that is nearest to the well.
void Game::command_guards() {
    Squads squads = world_.squads();
    const std::vector<AgentId> targets = squads.targets();
    if (targets.empty() || !health_.contains(targets[0])) {
        if (const auto raider = *world_.nearest(well, raiders, guard_range)) {
            squads.encircle(guards_, *raider);
            squads.set_settings(*raider, {.rings = 1, .inner_radius = 3, .burst_time = 0.6f});
        }
        return;
    }
    for (const Recruit& guard : guards_) {
        if (health_.contains(targets[0]) && squads.may_fire(guard.agent)) {
            hurt(targets[0], guard_damage * dt, score_.shot_by_guards);
        }
    }
}

void Game::hurt(AgentId raider, float damage, int& tally) {
    if ((health_.at(raider) -= damage) <= 0) {
        remove(raider);
        ++tally;
    }
}

void Game::remove(AgentId raider) {
    world_.remove_agent(raider);
    health_.erase(raider);
}

DrawList Game::picture() const {
    DrawList list;
    world_.draw(list, {.layers = draw_layer::usual & ~draw_layer::goals});
    list.push_back(
        {.kind = Shape::Kind::circle, .colour = {40, 90, 200}, .a = well, .radius = 0.8f});
    list.insert(list.end(), shots_.begin(), shots_.end());
    for (const Vec2 tower : towers_) {
        list.push_back({.colour = {230, 140, 20}, .a = tower, .radius = 0.5f});
    }
    return list;
}

}  // namespace tower_defence
