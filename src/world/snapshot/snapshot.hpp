// The frame round a snapshot's bytes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

namespace muster {

struct SnapshotHeader {
    static constexpr std::uint64_t muster_magic = 0x0a1a'5245'5453'554d;  // "MUSTER", ^Z, newline.
    static constexpr std::uint32_t current_version = 1;

    std::uint64_t magic = muster_magic;
    std::uint32_t version = current_version;
    std::uint32_t reserved = 0;
    std::uint64_t size = 0;      ///< Of what follows.
    std::uint64_t checksum = 0;  ///< Of what follows.
};

/// Writes the header, over the first bytes, that suits the rest. There has to be room for it.
void seal_snapshot(std::span<std::byte> bytes);

}  // namespace muster
