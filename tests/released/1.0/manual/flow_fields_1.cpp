#include <muster/flow_field.hpp>

int main() {
    auto terrain = *muster::Terrain::create(64, 64);
    terrain.set_cost({30, 0, 32, 50}, muster::Terrain::wall);
    const muster::FieldDef base{.goals = {{60, 5}}};
    auto field = *muster::FlowField::build(terrain, base);

    const muster::CellRect tower{30, 50, 32, 56};
    if (!*muster::would_cut_off(terrain, tower, base)) {
        terrain.set_cost(tower, muster::Terrain::wall);
        field.repair(terrain);
    }

    muster::Vec2 at{3, 3};
    while (const auto way = field.sample(at)) {
        if (way->remaining < 0.1f) {
            return 0;
        }
        at += muster::truncate(way->aim - at, 0.2f);
    }
    return 1;
}
