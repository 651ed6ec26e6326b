// The guide stage for one agent: where to aim, whether it is there, and whether it is getting on.
#pragma once

#include "crowd/rank.hpp"
#include "world/state.hpp"

namespace muster {

class AgentGuide {
public:
    AgentGuide(WorldState& state, const CrowdStep& step, std::size_t slot);
    /// Returns the seconds until the next thought.
    float run();

private:
    static constexpr float on_the_point = 0.004f;   // Metres; it stops trying.
    static constexpr float link_reach = 1.5f;       // Radii from its start.
    static constexpr float settling_time = 0.4f;    // Seconds without progress.
    static constexpr float lingering_allowed = 12;  // Seconds before a full goal is given up on.
    static constexpr std::uint8_t most_retries = 6;

    // think.cpp
    [[nodiscard]] bool heard(std::int32_t news) const { return (news_ & news) != 0; }
    [[nodiscard]] float staggered(float seconds) const;
    float follow(const Guidance& way);
    float aim_along(const Guidance& way, float to_aim);

    // routes.cpp
    Guidance ask_the_way();
    [[nodiscard]] bool is_outdated(const Guidance& way) const;
    /// Whether the way that it follows is one to an earlier goal.
    [[nodiscard]] bool awaits_route() const {
        return order_.has(order_flag::wants_route) ||
               (order_.next_route != no_route &&
                !order_.has(order_flag::has_new_route | order_flag::wants_no_route));
    }

    // arrival.cpp
    [[nodiscard]] float content_radius() const;
    [[nodiscard]] float near_radius() const;
    [[nodiscard]] bool has_been_near() const;
    float rest();
    float drift();
    [[nodiscard]] bool is_bound_for_its_spot() const;
    void gather(Place centre, float left);
    [[nodiscard]] bool is_resigned() const { return order_.lingered > lingering_allowed; }
    [[nodiscard]] float accepted_radius() const;
    std::int32_t standing_near_goal(float left, std::int32_t under_way);
    [[nodiscard]] bool is_taken(Vec2 spot) const;
    bool tries_again(Vec2 spot);
    void linger(const Guidance& way, float left);
    bool is_done(Vec2 aim, float left);
    bool comes_to_rest(const Guidance& way, float left);

    // queueing.cpp
    void behave_in_queue(const Guidance& way, Vec2 heading);
    [[nodiscard]] Vec2 off_the_wall(Vec2 heading, bool losing) const;
    void consider_detour(const Guidance& way);

    // progress.cpp
    void report(Status status);
    void take_standing(std::int32_t standing);
    void watch_progress(const Guidance& way);
    void watch_for_deadlock();

    WorldState& state_;
    const CrowdStep& step_;
    Bodies& b_;
    std::size_t slot_;
    OrderState& order_;
    Place at_;
    float radius_;
    std::int32_t news_;
    float elapsed_ = 0;
    const Gathering* gathering_ = nullptr;
    float crowd_radius_ = 0;  ///< Of those that share its goal; 0 if none does.
};

}  // namespace muster
