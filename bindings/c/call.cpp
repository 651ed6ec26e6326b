#include "call.hpp"

#include <array>
#include <cstdio>
#include <new>
#include <stdexcept>

namespace muster::c {
namespace {

struct Refusal : std::runtime_error {
    Refusal(const std::string& message, muster_result why) : runtime_error(message), code(why) {}
    muster_result code;
};

// Of a fixed size, so that running out of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

muster_result note(muster_result code, const char* message) {
    std::snprintf(last_error.data(), last_error.size(), "%s", message);
    return code;
}

}  // namespace

static_assert(static_cast<int>(ErrorCode::unsupported) == MUSTER_RESULT_UNSUPPORTED);

void refuse(const std::string& message, muster_result code) {
    throw Refusal(message, code);
}

muster_result note_failure() noexcept {
    try {
        throw;
    } catch (const Refusal& refusal) {
        return note(refusal.code, refusal.what());
    } catch (const std::bad_alloc&) {
        return note(MUSTER_RESULT_OUT_OF_MEMORY, "there is not enough memory");
    } catch (const std::exception& error) {
        return note(MUSTER_RESULT_INTERNAL, error.what());
    } catch (...) {
        return note(MUSTER_RESULT_INTERNAL, "a callback threw an exception");
    }
}

}  // namespace muster::c

const char* muster_last_error() {
    return muster::c::last_error.data();
}

uint32_t muster_version() {
    return MUSTER_VERSION;
}
