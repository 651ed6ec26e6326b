#include "tactics/blackboard.hpp"

#include "evasion/countdown.hpp"

namespace muster::tactics {
namespace {

/// Null if nobody is ready.
Member* next_in_line(std::span<Member> members) {
    Member* next = nullptr;
    for (Member& member : members) {
        const bool ready =
            member.order.clear_line && !member.order.may_fire && is_up(member.turn.reload_left);
        if (ready && (next == nullptr || member.turn.waited > next->turn.waited)) {
            next = &member;
        }
    }
    return next;
}

}  // namespace

void pass_tokens(std::span<Member> members, const SquadSettings& settings, float dt) {
    int spare = settings.tokens;
    for (Member& member : members) {
        FiringTurn& turn = member.turn;
        turn.waited += dt;
        count_down(dt, turn.reload_left);
        turn.fired += member.order.may_fire ? dt : 0;
        if (is_up(settings.burst_time - turn.fired)) {
            turn = {.reload_left = settings.reload_time};
            member.order.may_fire = false;
        }
        member.order.may_fire = member.order.may_fire && member.order.clear_line && spare > 0;
        spare -= member.order.may_fire ? 1 : 0;
    }
    for (; spare > 0; --spare) {
        Member* next = next_in_line(members);
        if (next == nullptr) {
            return;
        }
        next->order.may_fire = true;
    }
}

Activity activity_of(const SoldierOrder& order, const FiringTurn& turn) {
    if (order.may_fire) {
        return Activity::firing;
    }
    if (!is_up(turn.reload_left)) {
        return Activity::reloading;
    }
    if (order.slot < 0) {
        return Activity::reserve;
    }
    if (!order.in_slot) {
        return Activity::advancing;
    }
    return order.clear_line ? Activity::covering : Activity::sidestepping;
}

}  // namespace muster::tactics
