// Settings by name, through each system's table of parameters.
#include "muster/world_evaders.hpp"
#include "muster/world_squads.hpp"
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

template <class... Cases>
struct Overloaded : Cases... {
    using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <size_t Kind = 0>
AnySettings defaults(size_t kind) {
    if constexpr (Kind < std::variant_size_v<AnySettings>) {
        return kind == Kind ? AnySettings(std::in_place_index<Kind>) : defaults<Kind + 1>(kind);
    } else {
        refuse("this library was built without navmeshes", MUSTER_RESULT_UNSUPPORTED);
    }
}

template <class Use>
auto with_settings(const muster_settings* settings, Use use) {
    return std::visit(use, as<AnySettings>(settings, "settings"));
}

template <class Settings>
double value_of(const Settings& settings, std::string_view name) {
    for (const auto& parameter : parameters<Settings>()) {
        if (name == parameter.name) {
            return parameter.get(settings);
        }
    }
    refuse(detail::unknown_parameter(name).message);
}

[[noreturn]] void refuse_owner() {
    refuse("bake settings have no owner: pass them to the call that makes a navmesh");
}

/// Evasion and squad settings belong to an object of their own, or to an agent in a world.
template <class Alone, class Settings, class InWorld>
void put(const Settings& settings, muster_object* owner, AgentId agent, InWorld part) {
    auto* const alone = find<Alone>(owner);
    must(alone != nullptr ? alone->set_settings(settings)
                          : (world_of(owner).*part)().set_settings(agent, settings));
}

template <class Alone, class Settings, class InWorld>
void take(Settings& settings, const muster_object* owner, AgentId agent, InWorld part) {
    const auto* const alone = find<Alone>(owner);
    settings =
        alone != nullptr ? alone->settings() : must((world_of(owner).*part)().settings(agent));
}

}  // namespace

muster_result muster_settings_create(muster_settings_kind kind, muster_settings** out) {
    return give(out, [&] {
        return make(defaults(up_to<size_t>(MUSTER_SETTINGS_KIND_BAKE, kind, "kind")));
    });
}

muster_result muster_settings_set(muster_settings* settings, const char* name, double value) {
    return call([&] {
        return with_settings(settings,
                             [&](auto& s) { return set_parameter(s, need(name, "name"), value); });
    });
}

muster_result muster_settings_get(const muster_settings* settings, const char* name, double* out) {
    return give(out, [&] {
        return with_settings(settings, [&](auto& s) { return value_of(s, need(name, "name")); });
    });
}

muster_result muster_settings_parameters(const muster_settings* settings, muster_parameter out[],
                                         size_t capacity, size_t* count) {
    return call([&] {
        with_settings(settings,
                      [&]<class S>(const S&) { copy_list(parameters<S>(), out, capacity, count); });
    });
}

muster_result muster_settings_apply(const muster_settings* settings, muster_object* owner,
                                    muster_agent_id agent) {
    return call([&] {
        const Overloaded apply{
            [&](CrowdSettings& s) { must(world_of(owner).set_settings(s)); },
            [&](FieldSettings& s) { must(terrain_of(owner).set_field_settings(s)); },
            [&](SteeringSettings& s) {
                must(
                    with_steering(owner, [&](SteeringControls& to) { return to.set_settings(s); }));
            },
            [&](EvasionSettings& s) { put<Evader>(s, owner, from_c(agent), &World::evaders); },
            [&](SquadSettings& s) { put<Squad>(s, owner, from_c(agent), &World::squads); },
            [&](VehicleSettings& s) { blend_of(owner).vehicle = s; },
            [&](Perception& s) { blend_of(owner).perception = s; },
            [](BakeSettings&) { refuse_owner(); }};
        with_settings(settings, apply);
    });
}

muster_result muster_settings_read(muster_settings* settings, const muster_object* owner,
                                   muster_agent_id agent) {
    return call([&] {
        const Overloaded read{
            [&](CrowdSettings& s) { s = world_of(owner).settings(); },
            [&](FieldSettings& s) { s = terrain_of(owner).field_settings(); },
            [&](SteeringSettings& s) {
                s = with_steering(owner, [](SteeringControls& from) { return from.settings(); });
            },
            [&](EvasionSettings& s) { take<Evader>(s, owner, from_c(agent), &World::evaders); },
            [&](SquadSettings& s) { take<Squad>(s, owner, from_c(agent), &World::squads); },
            [&](VehicleSettings& s) { s = blend_of(owner).vehicle; },
            [&](Perception& s) { s = blend_of(owner).perception; },
            [](BakeSettings&) { refuse_owner(); }};
        with_settings(settings, read);
    });
}
