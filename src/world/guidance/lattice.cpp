#include "world/guidance/lattice.hpp"

#include <algorithm>
#include <bit>

#include "core/random.hpp"
#include "crowd/tuning.hpp"

namespace muster {
namespace {

constexpr float greed = 1.1f;  // Overrating what is left spares most of the work in the open.
constexpr float slack = 0.1f;  // Radii kept from walls where there is room, and cut off corners.

}  // namespace

void Lattice::start(const Occupancy& occupancy, const Query& query) {
    occupancy_ = &occupancy;
    query_ = query;
    bucket_mask_ = static_cast<std::uint32_t>(std::bit_ceil(2 * (query.most_nodes + 8)) - 1);
    buckets_.resize(std::max<std::size_t>(buckets_.size(), bucket_mask_ + 1));
    nodes_.reserve(query.most_nodes + 8);
    heap_.reserve(2 * nodes_.capacity());
    nodes_.assign(1, {.at = query.from, .cost = 0, .toll = 1, .bucket = bucket_mask_ + 1});
    heap_.assign(1, 0);
    expanded_ = 0;
}

const Lattice::Node* Lattice::next() {
    while (!heap_.empty() && nodes_.size() < query_.most_nodes) {
        std::ranges::pop_heap(heap_, std::greater{});
        const auto index = static_cast<std::uint32_t>(heap_.back());
        heap_.pop_back();
        if (!std::exchange(nodes_[index].closed, true)) {
            expand(index);
            return &nodes_[index];
        }
    }
    return nullptr;
}

void Lattice::expand(std::uint32_t index) {
    ++expanded_;
    const Node here = nodes_[index];
    Walker slim = occupancy_->walker();
    slim.radius *= 1 - slack;
    const float dread = here.length < 3 * query_.pitch ? query_.first_tolls : 1;
    for (const int side : {0, 1, 2, 3, 5, 6, 7, 8}) {
        const std::array point{here.key[0] + side % 3 - 1, here.key[1] + side / 3 - 1};
        if (point[0] == 0 && point[1] == 0 &&
            std::abs(here.at.height - query_.from.height) < occupancy_->headroom()) {
            continue;
        }
        const std::uint32_t other = node_at(point, here.at);
        Node& next = nodes_[other];
        if (next.closed || next.toll == 0 ||
            here.cost + length(next.at.ground - here.at.ground) * next.toll >= next.cost) {
            continue;
        }
        const float walk = occupancy_->walls().line_cost(here.at, next.at, slim);
        const float cost = here.cost + walk * (1 + (next.toll - 1) * dread);
        const float left = estimate(next.at.ground);
        if (cost < next.cost && here.length + walk + left <= query_.most_length &&
            !(query_.target && occupancy_->is_blocked(here.at, next.at, query_.goal))) {
            next.cost = cost;
            next.length = here.length + walk;
            next.parent = index;
            heap_.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(cost + greed * left)} << 32 |
                            other);
            std::ranges::push_heap(heap_, std::greater{});
        }
    }
}

std::uint32_t Lattice::node_at(std::array<std::int32_t, 2> point, Place beside) {
    const Vec2 ground =
        query_.from.ground +
        Vec2{static_cast<float>(point[0]), static_cast<float>(point[1])} * query_.pitch;
    const auto floor =
        static_cast<std::int32_t>((beside.height - query_.from.height) / occupancy_->headroom());
    const std::array key{point[0], point[1], floor};
    auto bucket = static_cast<std::uint32_t>(scramble(
        std::bit_cast<std::uint64_t>(point) + golden_turn * static_cast<std::uint32_t>(floor)));
    for (;; ++bucket) {
        bucket &= bucket_mask_;
        const std::uint32_t index = buckets_[bucket];
        if (index >= nodes_.size() || nodes_[index].bucket != bucket) {
            break;
        }
        if (const auto& known = nodes_[index].key;
            known[0] == key[0] && known[1] == key[1] && known[2] == floor) {
            return index;
        }
    }
    Node node{.at = occupancy_->walls().advance(beside, ground), .bucket = bucket, .key = key};
    const bool stands = push_clear(node.at);
    node.shift = length(node.at.ground - ground);
    node.toll = stands && node.shift <= 0.71f * query_.pitch ? toll_at(node.at) : 0;
    buckets_[bucket] = static_cast<std::uint32_t>(nodes_.size());
    nodes_.push_back(node);
    return buckets_[bucket];
}

/// Tells if the body can then stand there.
bool Lattice::push_clear(Place& at) {
    constexpr int rounds = 4;
    const Walls& walls = occupancy_->walls();
    const Walker walker = occupancy_->walker();
    const float room = slack * walker.radius;
    for (int round = 0;; ++round) {
        contacts_.clear();
        walls.walls_near(at, walker, room, contacts_);
        if (query_.target) {
            occupancy_->blockers_near(at, room, query_.goal, contacts_);
        }
        Vec2 push;
        float least = room;
        for (const WallContact& contact : contacts_) {
            push -= contact.normal * (room - contact.gap);
            least = std::min(least, contact.gap);
        }
        if (least >= 0 || round == rounds || least < -query_.pitch) {
            return least >= -room / 4;
        }
        at = walls.advance(at, at.ground + push / std::sqrt(static_cast<float>(contacts_.size())));
    }
}

float Lattice::toll_at(Place at) {
    if (!query_.target || !occupancy_->is_jammed(at, tuning::jam_room - 1)) {
        return 1;
    }
    if (!occupancy_->is_narrow(at, contacts_)) {
        return tuning::jam_toll;
    }
    return occupancy_->is_jammed(at, -0.5f) ? tuning::passage_toll : 1;
}

float Lattice::estimate(Vec2 from) const {
    return query_.target ? length(*query_.target - from) : 0;
}

std::span<const Place> Lattice::way_back(const Node& last) {
    way_.assign(1, last.at);
    for (const Node* node = &last; node != nodes_.data(); node = &nodes_[node->parent]) {
        way_.push_back(nodes_[node->parent].at);
    }
    return way_;
}

}  // namespace muster
