// Work that can stop when a step's budget is spent, and go on in the next.
#pragma once

#include <coroutine>
#include <cstdint>
#include <cstdlib>
#include <memory>
#include <utility>

#include "core/bytes.hpp"

namespace muster::nav {

/// About how many cells a job searches between two chances to stop.
inline constexpr int slice_cells = 4096;

/// A coroutine. `co_yield cells` reports work done; `co_yield job` runs another job to its end.
/// What it takes by reference has to outlive it.
class [[nodiscard]] Job {
public:
    struct promise_type {
        std::int64_t cells = 0;
        std::unique_ptr<Job> inner;

        Job get_return_object() { return Job(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        std::suspend_always yield_value(std::int64_t done) {
            cells = done;
            return {};
        }
        std::suspend_always yield_value(Job&& job) {
            inner = std::make_unique<Job>(std::move(job));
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
        if (state.inner && !state.inner->done()) {
            return state.inner->advance();
        }
        state.inner.reset();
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
    void start(Job job) { job_ = std::make_unique<Job>(std::move(job)); }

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
    std::unique_ptr<Job> job_;
    std::int64_t credit_ = 0;
    std::int64_t spent_ = 0;
};

}  // namespace muster::nav
