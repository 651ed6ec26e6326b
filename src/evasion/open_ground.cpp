#include "evasion/open_ground.hpp"

#include "muster/limits.hpp"

namespace muster {
namespace {

class OpenGround final : public Level {
public:
    [[nodiscard]] Box2 bounds() const override {
        constexpr Vec2 corner{limits::coordinate, limits::coordinate};
        return {-corner, corner};
    }
    [[nodiscard]] std::optional<WallHit> sweep(Place /*from*/, Vec2 /*direction*/,
                                               float /*distance*/,
                                               float /*radius*/) const override {
        return std::nullopt;
    }
    [[nodiscard]] bool sees(Place /*from*/, Place /*to*/) const override { return true; }
    [[nodiscard]] std::optional<Place> nearest_standing(Place place, float /*radius*/,
                                                        float /*range*/) const override {
        return place;
    }
    bool find_path(Place from, Place to, float /*radius*/, float max_length,
                   std::vector<Place>& corners) const override {
        corners.assign(1, to);
        return length(to.ground - from.ground) <= max_length;
    }
};

}  // namespace

const Level& or_open_ground(const Level* level) {
    static const OpenGround open;
    return level != nullptr ? *level : open;
}

}  // namespace muster
