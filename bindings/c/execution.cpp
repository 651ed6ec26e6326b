// Which threads do the work of a world or a flock.
#include "object.hpp"

using namespace muster;
using namespace muster::c;

namespace {

Result<> set_execution(muster_object* owner, const Execution& execution) {
    auto* const flock = find<Flock>(owner);
    return flock != nullptr ? flock->set_execution(execution)
                            : as<World>(owner, "a world or a flock").set_execution(execution);
}

}  // namespace

muster_result muster_use_threads(muster_object* owner, int32_t threads) {
    return call([&] { return set_execution(owner, {.threads = threads}); });
}

muster_result muster_use_job_system(muster_object* owner, muster_parallel_for hook, void* user) {
    return call([&] { return set_execution(owner, {.hook = {need(hook, "hook"), user}}); });
}
