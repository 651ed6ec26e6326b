// Every form is replaced, since a sanitizer has its own of each, and they must not be mixed.
#include "support/heap.hpp"

#include <malloc.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::int64_t> allocations = 0;
std::atomic<std::int64_t> bytes = 0;

using Alignment = std::align_val_t;
using NoThrow = const std::nothrow_t&;
constexpr Alignment usual{alignof(std::max_align_t)};

void* try_take(std::size_t size, Alignment alignment) noexcept {
    void* block = nullptr;
    if (posix_memalign(&block, static_cast<std::size_t>(std::max(alignment, usual)), size) != 0) {
        return nullptr;
    }
    ++allocations;
    bytes += static_cast<std::int64_t>(malloc_usable_size(block));
    return block;
}

void* take(std::size_t size, Alignment alignment) {
    void* block = try_take(size, alignment);
    return block != nullptr ? block : throw std::bad_alloc();
}

void give_back(void* block) noexcept {
    bytes -= static_cast<std::int64_t>(malloc_usable_size(block));
    std::free(block);
}

}  // namespace

std::int64_t muster::testing::allocation_count() {
    return allocations;
}

std::int64_t muster::testing::heap_bytes() {
    return bytes;
}

// clang-format off
// NOLINTBEGIN(readability-named-parameter): the standard fixes these signatures.
void* operator new(std::size_t size) { return take(size, usual); }
void* operator new[](std::size_t size) { return take(size, usual); }
void* operator new(std::size_t size, Alignment to) { return take(size, to); }
void* operator new[](std::size_t size, Alignment to) { return take(size, to); }
void* operator new(std::size_t size, NoThrow) noexcept { return try_take(size, usual); }
void* operator new[](std::size_t size, NoThrow) noexcept { return try_take(size, usual); }
void* operator new(std::size_t size, Alignment to, NoThrow) noexcept { return try_take(size, to); }
void* operator new[](std::size_t size, Alignment to, NoThrow) noexcept { return try_take(size, to); }
void operator delete(void* block) noexcept { give_back(block); }
void operator delete[](void* block) noexcept { give_back(block); }
void operator delete(void* block, std::size_t) noexcept { give_back(block); }
void operator delete[](void* block, std::size_t) noexcept { give_back(block); }
void operator delete(void* block, Alignment) noexcept { give_back(block); }
void operator delete[](void* block, Alignment) noexcept { give_back(block); }
void operator delete(void* block, std::size_t, Alignment) noexcept { give_back(block); }
void operator delete[](void* block, std::size_t, Alignment) noexcept { give_back(block); }
// NOLINTEND(readability-named-parameter)
// clang-format on
