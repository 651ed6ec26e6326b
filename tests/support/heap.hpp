// Watches operator new and delete. A program that uses this compiles heap.cpp, which replaces them.
#pragma once

#include <cstdint>

namespace muster::testing {

/// How many blocks the program has asked for so far.
std::int64_t allocation_count();
/// The size of the blocks that it holds now.
std::int64_t heap_bytes();

}  // namespace muster::testing
