#include "core/jobs.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "core/check.hpp"
#include "core/float_mode.hpp"
#include "core/simd.hpp"
#include "muster/limits.hpp"

namespace muster {

struct Jobs::Arena {
    explicit Arena(int wanted) {
        // Asking oneTBB for more than it allows only earns a warning on the game's stderr.
        const auto allowed = static_cast<int>(
            tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism));
        threads = wanted == 0 ? allowed : std::min(wanted, allowed);
        arena.initialize(threads);
    }
    int threads;
    tbb::task_arena arena;
};

Result<> check_execution(const Execution& execution) {
    MUSTER_TRY(check_range("threads", execution.threads, 0, limits::threads));
    return check_range("simd", static_cast<int>(execution.simd), 0, static_cast<int>(Simd::scalar));
}

Jobs::Jobs(const Execution& execution)
    : execution_(execution), simd_target_(choose_simd_target(execution.simd)) {}
Jobs::Jobs(Jobs&&) noexcept = default;
Jobs& Jobs::operator=(Jobs&&) noexcept = default;
Jobs::~Jobs() = default;

void Jobs::run_erased(std::uint32_t count, JobHook::Job job, void* context) {
    struct Call {
        JobHook::Job job;
        void* context;
    } call{job, context};
    const JobHook::Job guarded = [](std::uint32_t index, void* erased) {
        const FloatMode mode;
        const auto* inner = static_cast<const Call*>(erased);
        inner->job(index, inner->context);
    };
    if (count > 1 && execution_.hook.parallel_for != nullptr) {
        execution_.hook.parallel_for(count, guarded, &call, execution_.hook.user);
    } else if (count > 1 && execution_.threads != 1) {
        if (!arena_) {
            arena_ = std::make_unique<Arena>(execution_.threads);
        }
        arena_->arena.execute([&] {
            tbb::parallel_for(std::uint32_t{0}, count, [&](std::uint32_t i) { guarded(i, &call); });
        });
    } else {
        for (std::uint32_t index = 0; index < count; ++index) {
            guarded(index, &call);
        }
    }
}

}  // namespace muster
