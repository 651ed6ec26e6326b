// Fits a formation to the ground where it halts.
#pragma once

#include <unordered_map>
#include <vector>

#include "level/walls.hpp"
#include "world/formations/ranks.hpp"

namespace muster {

/// Takes the places from the middle outward. One stays if a short walk leads to it from those
/// before it. The others then move to the nearest free ground beside one that has a place.
class EndPlaces {
public:
    /// The members' places are about `middle`, along `facing`.
    EndPlaces(const Walls& walls, std::uint8_t movement_class, Place middle, Vec2 facing,
              std::span<RankMember> members);

    /// With its floor.
    [[nodiscard]] Place place_of(const RankMember& member) const;

private:
    struct Taken {
        Vec2 offset;
        Place at;
        float radius = 0;
        float pitch = 0;
    };

    [[nodiscard]] Vec2 to_ground(Vec2 offset) const;
    [[nodiscard]] std::uint64_t cell_of(Vec2 offset, int column, int row) const;
    template <class Visit>
    void for_each_near(Vec2 offset, Visit visit) const;
    [[nodiscard]] bool is_free(Vec2 offset, float radius) const;
    [[nodiscard]] std::optional<Place> step_to(Place from, Vec2 offset, float radius) const;
    std::optional<Place> reach(const RankMember& member);
    void move(RankMember& member);
    void take(const RankMember& member, Place at);

    const Walls& walls_;
    std::uint8_t movement_class_;
    Place middle_;
    Vec2 facing_;
    float cell_size_ = 0;
    int searches_left_ = 64;
    std::vector<Taken> taken_;
    std::vector<std::uint32_t> frontier_;  ///< Those that may have free ground beside them.
    std::unordered_multimap<std::uint64_t, std::uint32_t> cells_;
};

}  // namespace muster
