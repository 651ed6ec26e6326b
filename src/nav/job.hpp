// Work that can stop when a step's budget is spent, and go on in the next.
#pragma once

#include <coroutine>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <memory_resource>
#include <optional>
#include <utility>

#include "core/bytes.hpp"

namespace muster::nav {

/// About how many cells a job searches between two chances to stop.
inline constexpr int slice_cells = 4096;

/// The jobs that are members of a class with this base take their frames from its memory. Their
/// parameters have to be trivially copyable.
struct JobOwner {
    std::pmr::memory_resource* frames;
};

/// A coroutine. `co_yield cells` reports work done; `co_yield job` runs another job to its end.
/// What it takes by reference has to outlive it.
class [[nodiscard]] Job {
public:
    struct promise_type {
        std::int64_t cells = 0;
        Job* inner = nullptr;  ///< It lives until the `co_yield` that names it is over.

        static void* operator new(std::size_t size) {
            return operator new (size, JobOwner{std::pmr::new_delete_resource()});
        }
        /// A copy of the owner follows the frame, for operator delete.
        static void* operator new(std::size_t size, const JobOwner& owner, ...) {
            void* const frame = owner.frames->allocate(size + sizeof owner);
            std::memcpy(static_cast<std::byte*>(frame) + size, &owner, sizeof owner);
            return frame;
        }
        static void operator delete(void* frame, std::size_t size) {
            JobOwner owner{};
            std::memcpy(&owner, static_cast<std::byte*>(frame) + size, sizeof owner);
            owner.frames->deallocate(frame, size + sizeof owner);
        }

        Job get_return_object() { return Job(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(std::int64_t done) {
            cells = done;
            return {};
        }
        std::suspend_always yield_value(Job&& job) {
            inner = &job;
            return {};
        }
        void return_void() {}
        void unhandled_exception() { std::abort(); }
    };

    Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Job& operator=(Job&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Job() {
        if (handle_) {
            handle_.destroy();
        }
    }

    [[nodiscard]] bool done() const { return handle_.done(); }

    /// Runs one slice, and returns its work in cells.
    std::int64_t advance() {
        promise_type& state = handle_.promise();
        if (state.inner != nullptr && !state.inner->done()) {
            return state.inner->advance();
        }
        state.inner = nullptr;
        handle_.resume();
        return std::exchange(state.cells, 0);
    }

    std::int64_t finish() {
        std::int64_t cells = 0;
        while (!done()) {
            cells += advance();
        }
        return cells;
    }

private:
    using Handle = std::coroutine_handle<promise_type>;
    explicit Job(Handle handle) : handle_(handle) {}
    Handle handle_;
};

/// A job with the budget that it has been given so far. That is all that a snapshot has to keep: a
/// job that is started again with the same credit catches up, and ends in the same step.
class MeteredJob {
public:
    void start(Job job) { job_ = std::move(job); }

    /// Takes what it needs from `budget`. Tells if the job is done.
    bool run(std::int64_t& budget) {
        credit_ += std::exchange(budget, 0);
        while (spent_ < credit_ && !job_->done()) {
            spent_ += job_->advance();
        }
        budget = job_->done() ? credit_ - spent_ : 0;
        return job_->done();
    }

    [[nodiscard]] std::int64_t credit() const { return credit_; }
    void load(ByteReader& in) {
        credit_ = in.read<std::int64_t>();
        in.require(credit_ >= 0 && credit_ < std::int64_t{1} << 48, "a search's budget is invalid");
    }

private:
    std::optional<Job> job_;
    std::int64_t credit_ = 0;
    std::int64_t spent_ = 0;
};

}  // namespace muster::nav
