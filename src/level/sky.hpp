// A level as flyers find it: open, out to the level's bounds.
#pragma once

#include "level/walls.hpp"

namespace muster {

class Sky final : public Walls, public Level {
public:
    explicit Sky(const Level& ground) : ground_(&ground) {}

    /// The place nearest to `place` where a disc is inside the bounds.
    [[nodiscard]] Place inside(Place place, float radius) const;

    [[nodiscard]] Box2 bounds() const override { return ground_->bounds(); }
    [[nodiscard]] std::optional<WallHit> sweep(Place from, Vec2 direction, float distance,
                                               float radius) const override;
    [[nodiscard]] bool sees(Place /*from*/, Place /*to*/) const override { return true; }
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float radius,
                                                        float range) const override;
    bool find_path(Place from, Place to, float radius, float max_length,
                   std::vector<Place>& corners) const override;

    [[nodiscard]] const Level& level() const override { return *this; }
    [[nodiscard]] Place advance(Place from, Vec2 to) const override { return {to, from.height}; }
    [[nodiscard]] float wall_gap(Place at, Walker walker) const override;
    void walls_near(Place at, Walker walker, float range,
                    std::vector<WallContact>& out) const override;
    [[nodiscard]] bool is_direct(Place from, Place to, Walker walker) const override;
    [[nodiscard]] float line_cost(Place from, Place to, Walker walker) const override;

private:
    const Level* ground_;
};

}  // namespace muster
