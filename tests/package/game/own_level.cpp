// A game with a Level of its own. It works with type info and without, and says which it has.
#include <cstdio>
#include <muster/flock.hpp>
#include <muster/world.hpp>
#include <typeinfo>

using namespace muster;

namespace {

/// Open ground, which counts the questions that it is asked about walls.
class Meadow final : public Level {
public:
    mutable int sweeps = 0;

    [[nodiscard]] Box2 bounds() const override { return {{0, 0}, {50, 50}}; }
    [[nodiscard]] std::optional<WallHit> sweep(Place, Vec2, float, float) const override {
        ++sweeps;
        return std::nullopt;
    }
    [[nodiscard]] bool sees(Place, Place) const override { return true; }
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float, float) const override {
        return place;
    }
    bool find_path(Place, Place to, float, float, std::vector<Place>& corners) const override {
        corners = {to};
        return true;
    }
};

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): an error should end it.
    const Meadow meadow;
    Flock flock(Space::plane);
    const auto wary = flock.define({.behaviours = {{.kind = BehaviourKind::avoid_obstacles}}});
    if (!wary || !flock.set_level(&meadow) ||
        !flock.add({.position = {9, 9, 0}, .velocity = {1, 0, 0}, .steering = *wary}) ||
        !flock.step(0.1f) || meadow.sweeps == 0) {
        std::puts("Muster did not ask the game's level");
        return 1;
    }

    const World world{Terrain::create(8, 8).value()};
    const Level& level = world.level();
#ifdef __cpp_rtti
    const SteeringControls& controls = flock;
    if (dynamic_cast<const Terrain*>(&level) != world.terrain() ||
        dynamic_cast<const Meadow*>(&level) != nullptr || typeid(level) != typeid(Terrain) ||
        typeid(controls) != typeid(Flock)) {
        std::puts("The type info is wrong");
        return 1;
    }
    std::puts("with type info");
#else
    std::puts("without type info");
#endif
    return level.sees({1, 1}, {7, 7}) ? 0 : 1;
}
