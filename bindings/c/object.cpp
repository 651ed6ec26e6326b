#include "object.hpp"

#include <array>

namespace muster::c {

void refuse_kind(const muster_object* object, const char* wanted) {
    static constexpr std::array kinds{"a world", "a terrain", "a navmesh", "a field", "settings",
                                      "a blend", "a flock",   "an evader", "a squad"};
    static_assert(kinds.size() == std::variant_size_v<decltype(muster_object::value)>);
    refuse(std::string("the call needs ") + wanted + ", but was given " +
           (object != nullptr ? kinds[object->value.index()] : "null"));
}

World& world_of(const muster_object* object) {
    return as<World>(object, "a world");
}

Flock& flock_of(const muster_object* object) {
    return as<Flock>(object, "a flock");
}

SteeringDef& blend_of(const muster_object* object) {
    return as<SteeringDef>(object, "a blend");
}

Terrain& terrain_of(const muster_object* object) {
    auto* const world = find<World>(object);
    if (world == nullptr) {
        return as<Terrain>(object, "a terrain");
    }
    if (world->terrain() == nullptr) {
        refuse("a world on a navmesh has no terrain", MUSTER_RESULT_UNSUPPORTED);
    }
    return *world->terrain();
}

const Level& level_of(const muster_object* object) {
    if (const auto* const world = find<World>(object)) {
        return world->level();
    }
    if (const auto* const mesh = find<NavMesh>(object)) {
        return *mesh;
    }
    return as<Terrain>(object, "a terrain, a navmesh or a world");
}

const Level* optional_level(const muster_object* object) {
    return object != nullptr ? &level_of(object) : nullptr;
}

}  // namespace muster::c

void muster_destroy(muster_object* object) {
    delete object;
}
