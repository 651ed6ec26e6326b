// The frame round a snapshot's bytes, and the sections inside it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "core/sections.hpp"

namespace muster {

struct SnapshotHeader {
    static constexpr std::uint64_t muster_magic = 0x0a1a'5245'5453'554d;  // "MUSTER", ^Z, newline.
    static constexpr std::uint32_t current_version = 2;

    std::uint64_t magic = muster_magic;
    std::uint32_t version = current_version;
    std::uint32_t reserved = 0;
    std::uint64_t size = 0;      ///< Of what follows.
    std::uint64_t checksum = 0;  ///< Of what follows.
};

/// Writes the header, over the first bytes, that suits the rest. There has to be room for it.
void seal_snapshot(std::span<std::byte> bytes,
                   std::uint32_t version = SnapshotHeader::current_version);

/// Durable sections have capitals. Every later release reads them, so a change to one takes a new
/// version of it, and the reader of the old version stays.
namespace durable_section {
inline constexpr SectionId grid{{'G', 'R', 'I', 'D'}, 1};
inline constexpr SectionId mesh{{'M', 'E', 'S', 'H'}, 1};
inline constexpr SectionId world{{'W', 'R', 'L', 'D'}, 1};
inline constexpr SectionId agents{{'A', 'G', 'N', 'T'}, 1};
// Where one of these is missing, no agent has any.
inline constexpr SectionId extras{{'X', 'T', 'R', 'A'}, 1};
inline constexpr SectionId vehicles{{'V', 'H', 'C', 'L'}, 1};
inline constexpr SectionId rides{{'R', 'I', 'D', 'E'}, 1};
/// In the order of DirectorKind. The formations may be missing too.
inline constexpr std::array<SectionId, 5> directors{{{{'C', 'H', 'A', 'S'}, 1},
                                                     {{'S', 'T', 'E', 'R'}, 1},
                                                     {{'E', 'V', 'A', 'D'}, 1},
                                                     {{'S', 'Q', 'A', 'D'}, 1},
                                                     {{'F', 'O', 'R', 'M'}, 1}}};
}  // namespace durable_section

/// Transient sections refer to each other, so they are read together or not at all.
namespace transient_section {
/// Raise it with any change to what they hold. Older snapshots then open without them.
inline constexpr std::uint32_t version = 7;
inline constexpr SectionId routes{{'r', 'o', 'u', 't'}, version};
inline constexpr SectionId crowd{{'c', 'r', 'w', 'd'}, version};
inline constexpr SectionId directors{{'d', 'i', 'r', 's'}, version};
}  // namespace transient_section

}  // namespace muster
