// Which parties of routes have a field, and which idle fields are kept.
#include "grid/routing/router.hpp"
#include "grid/terrain/line_cost.hpp"
#include "grid/terrain/standing.hpp"

namespace muster::grid {
namespace {

/// Every field has to be repaired after an edit, and built again by a cold restore.
constexpr std::size_t max_fields = 256;
constexpr std::ptrdiff_t max_idle_fields = 8;

/// A field over this many cells costs about as much as one path.
constexpr int cells_per_path = 8192;

/// A goal that has moved less than this many cells keeps its old field until the new one is built.
constexpr Cost stand_in_range = 160 * straight_cost;

bool is_idle(const PartyEntry* party) {
    return party->second.routes == 0;
}

}  // namespace

void Router::join(Route& route, std::uint32_t sharers) {
    route.party = &*parties_.try_emplace(key_of(route.plain)).first;
    Party& party = route.party->second;
    ++party.routes;
    const int enough =
        std::min(store_.settings().sharers, 2 + area_of(store_.grid()->rect()) / cells_per_path);
    if (party.field != no_field) {
        store_.want(party.field, true);
    } else if (std::max(sharers, party.routes) >= static_cast<std::uint32_t>(enough)) {
        party.goal = route.plain.goal;
        give_field(*route.party);
    }
}

void Router::leave(Route& route) {
    Party& party = route.party->second;
    if (--party.routes > 0) {
        return;
    }
    if (party.field == no_field) {
        parties_.erase(PartyKey(route.party->first));
        return;
    }
    set_spare(*route.party, std::nullopt);
    store_.want(party.field, false);
    const auto place = std::find(fielded_.begin(), fielded_.end(), route.party);
    std::rotate(place, place + 1, fielded_.end());
    if (std::count_if(fielded_.begin(), fielded_.end(), is_idle) > max_idle_fields) {
        evict_idle();
    }
}

Cell Router::target_of(const PartyEntry& party) const {
    const Grid& grid = *store_.grid();
    return entry_node(Ground(grid, party.first.gait), party.second.goal / grid.cell_size())
        .value_or(Cell{});
}

std::shared_ptr<const Field> Router::stand_in_for(Gait gait, Cell target) const {
    const Ground ground(*store_.grid(), gait);
    std::shared_ptr<const Field> nearest;
    Cost least = stand_in_range;
    for (const FieldStore::Entry& entry : store_.entries()) {
        if (!entry.field || entry.gait != gait) {
            continue;
        }
        const Cell old = entry.field->goals.front();
        const Ground then = entry.field->ground();
        if (octile(old, target) < least && then.node_soil(old) != 0 &&
            Sight(then, ground.position(old), 0.5f * static_cast<float>(gait.span))
                .reaches(ground.position(target)) &&
            line_cost(then, ground.position(old), ground.position(target)) < endless) {
            least = octile(old, target);
            nearest = entry.field;
        }
    }
    return nearest;
}

/// A field that is being built is left to finish: it may be the next stand-in for a goal that
/// moves.
bool Router::evict_idle() {
    const auto idle = std::find_if(fielded_.begin(), fielded_.end(), [&](const PartyEntry* party) {
        return is_idle(party) && !store_.is_building(party->second.field);
    });
    if (idle == fielded_.end()) {
        return false;
    }
    store_.remove((*idle)->second.field);
    parties_.erase(PartyKey((*idle)->first));
    fielded_.erase(idle);
    return true;
}

bool Router::make_room(std::size_t bytes, std::size_t fields) {
    while (fielded_.size() + fields > max_fields ||
           store_.field_total() + bytes > store_.memory_budget()) {
        if (!evict_idle()) {
            return false;
        }
    }
    return true;
}

void Router::give_field(PartyEntry& party) {
    const CellRect all = store_.grid()->rect();
    if (make_room(store_.bytes_for(std::array{Cell{all.x1 / 2, all.y1 / 2}}), 1)) {
        const Cell target = target_of(party);
        // A whole field is soon built, and a stand-in may lead round the wrong side of a wall.
        const bool slow = area_of(all) > store_.settings().cells_per_step;
        party.second.field = store_.add(party.first.gait, {target},
                                        slow ? stand_in_for(party.first.gait, target) : nullptr);
        fielded_.push_back(&party);
    }
}

void Router::set_spare(PartyEntry& party, std::optional<Cell> target) {
    FieldId& spare = party.second.spare;
    if (spare != no_field && target) {
        store_.move_goal(spare, std::array{*target});
    } else if (spare != no_field) {
        store_.remove(std::exchange(spare, no_field));
    } else if (target && party.second.field != no_field &&
               make_room(store_.bytes_for(std::array{*target}), 0)) {
        spare = store_.add(party.first.gait, {*target});
    }
}

const Field* Router::busiest_field() const {
    const auto busiest = std::max_element(
        fielded_.begin(), fielded_.end(),
        [](const auto* a, const auto* b) { return a->second.routes < b->second.routes; });
    return busiest == fielded_.end() ? nullptr : published(store_, (*busiest)->second.field);
}

}  // namespace muster::grid
