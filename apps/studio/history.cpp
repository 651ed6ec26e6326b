#include "history.hpp"

namespace muster::studio {

/// What the moment at one end takes, beyond what it shares with its neighbour, if that exists.
std::size_t History::own_bytes(std::size_t index, std::size_t neighbour) const {
    const Moment& moment = moments_[index];
    const bool shared = neighbour < size() && moments_[neighbour].edited == moment.edited;
    return moment.snapshot.capacity() + (shared ? 0 : moment.edited->bytes());
}

void History::add(Moment moment) {
    moment.snapshot.shrink_to_fit();
    moments_.push_back(std::move(moment));
    bytes_ += own_bytes(size() - 1, size() - 2);
    while (bytes_ > budget_ && size() > 2) {
        bytes_ -= own_bytes(0, 1);
        moments_.pop_front();
    }
}

void History::truncate(std::size_t count) {
    while (size() > count) {
        bytes_ -= own_bytes(size() - 1, size() - 2);
        moments_.pop_back();
    }
}

}  // namespace muster::studio
