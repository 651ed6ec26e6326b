// What a handle points to, and how to get at it as the kind that a call needs.
#pragma once

#include <memory>
#include <variant>

#include "convert.hpp"
#include "muster/flock.hpp"
#include "muster/flow_field.hpp"
#include "muster/navmesh.hpp"
#include "muster/world_steering.hpp"

namespace muster::c {

/// In the order of muster_settings_kind.
using AnySettings = std::variant<CrowdSettings, FieldSettings, SteeringSettings, EvasionSettings,
                                 SquadSettings, VehicleSettings, Perception
#ifdef MUSTER_NAVMESH
                                 ,
                                 BakeSettings
#endif
                                 >;

}  // namespace muster::c

struct muster_object {
    std::shared_ptr<const muster::Level> walls;  ///< A flock's own copy of its level.
    std::variant<muster::World, muster::Terrain, muster::NavMesh, muster::FlowField,
                 muster::c::AnySettings, muster::SteeringDef, muster::Flock, muster::Evader,
                 muster::Squad>
        value;
};

namespace muster::c {

template <class T>
muster_object* make(T value) {
    return new muster_object{{}, std::move(value)};
}

/// Null if it is of another kind.
template <class T>
T* find(const muster_object* object) {
    return object != nullptr ? std::get_if<T>(&const_cast<muster_object*>(object)->value) : nullptr;
}

[[noreturn]] void refuse_kind(const muster_object* object, const char* wanted);

template <class T>
T& as(const muster_object* object, const char* wanted) {
    T* const found = find<T>(object);
    if (found == nullptr) {
        refuse_kind(object, wanted);
    }
    return *found;
}

World& world_of(const muster_object* object);
Flock& flock_of(const muster_object* object);
SteeringDef& blend_of(const muster_object* object);
Terrain& terrain_of(const muster_object* object);
const Level& level_of(const muster_object* object);
const Level* optional_level(const muster_object* object);

/// Calls `use` with the steering of a world or of a flock.
template <class Use>
auto with_steering(const muster_object* object, Use use) {
    if (auto* const flock = find<Flock>(object)) {
        return use(*flock);
    }
    Steering steering = as<World>(object, "a world or a flock").steering();
    return use(steering);
}

/// The defaults, for null.
template <class Settings>
Settings optional_settings(const muster_object* object, const char* wanted) {
    if (object == nullptr) {
        return {};
    }
    const auto* const settings = std::get_if<Settings>(&as<AnySettings>(object, wanted));
    if (settings == nullptr) {
        refuse(std::string("the call needs ") + wanted + ", but was given other settings");
    }
    return *settings;
}

}  // namespace muster::c
