// The ground that a formation marches over: points along its route, each with a heading and with
// the room to either side.
//
// Where there is less room than the formation is wide, its lanes draw together and its ranks draw
// apart, so that each member keeps as much ground. *Depth* measures the trail in that way: in the
// open a metre of trail is a metre of depth, and in a gap of half the width it is half of one.
#pragma once

#include <vector>

#include "core/bytes.hpp"
#include "level/walls.hpp"

namespace muster {

class Trail {
public:
    /// In metres.
    struct Size {
        float half_width = 0;  ///< To the centre of the outermost body.
        float pitch = 1;       ///< Between files.
        float radius = 0;      ///< Of the smallest body.
        float stride = 1;      ///< Between points.
    };
    /// A position along the trail counts points, and may lie before the first or after the last.
    struct Section {
        Vec2 middle;
        Vec2 heading;
        float half_room = 0;
        float spare_left = 0;  ///< By which the whole formation could move over.
        float spare_right = 0;
        float capacity = 1;  ///< Depth for each metre.
        float depth = 0;
    };

    void start(Size size, Place from);
    /// `to` is a stride from the last point.
    void add(const Walls& walls, Place to);
    /// No more will be added.
    void finish(const Walls& walls, Vec2 heading);
    /// Forgets the first points, so that every position falls by `count`.
    void drop(std::uint32_t count);

    [[nodiscard]] const Size& size() const { return size_; }
    [[nodiscard]] bool is_started() const { return !points_.empty(); }
    [[nodiscard]] bool is_finished() const { return finished_; }
    /// How many points have their section, which depends on the points that follow.
    [[nodiscard]] std::uint32_t ready() const { return ready_; }
    [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(points_.size()); }
    [[nodiscard]] Place base(std::uint32_t point) const { return points_[point].base; }
    [[nodiscard]] Place last() const { return points_.back().base; }

    // These need a point that is ready.

    [[nodiscard]] float last_depth() const { return points_[ready_ - 1].section.depth; }
    [[nodiscard]] Section section(float position) const;
    /// The point of the route that is nearest to a position.
    [[nodiscard]] Place base_near(float position) const { return base(point_near(position)); }
    /// Both look from a position that is about right.
    [[nodiscard]] float position_at_depth(float depth, float guess) const;
    [[nodiscard]] float position_abreast_of(Vec2 point, float guess) const;

    void save(ByteWriter& out) const;
    void load(ByteReader& in);

private:
    struct Point {
        Place base;
        float angle = 0;  ///< Of the route, counting whole turns.
        float left = 0;
        float right = 0;
        float shift = 0;  ///< To the left, where the route would lie if its corners were round.
        Section section = {};
    };

    static void fields(auto& io, auto& trail);
    [[nodiscard]] std::uint32_t point_near(float position) const;
    void catch_up(const Walls& walls);
    void measure(const Walls& walls, std::uint32_t index);
    void settle(std::uint32_t index);

    Size size_;
    std::vector<Point> points_;
    std::uint32_t measured_ = 0;
    std::uint32_t ready_ = 0;
    bool finished_ = false;
};

}  // namespace muster
