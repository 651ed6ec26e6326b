// Bytes in tagged sections, each with a version and a length, so that a reader can pass over those
// that it does not know.
#pragma once

#include "core/bytes.hpp"

namespace muster {

using SectionTag = std::array<char, 4>;

struct SectionId {
    SectionTag tag{};
    std::uint32_t version = 0;
};

struct Section {
    SectionId id;
    std::span<const std::byte> bytes;
};

/// The section holds whatever `fill()` writes to `out`.
template <class Fill>
void write_section(ByteWriter& out, SectionId id, Fill fill) {
    out(id, std::uint64_t{0});
    const std::size_t start = out.size();
    fill();
    out.overwrite(start - sizeof(std::uint64_t), std::uint64_t{out.size() - start});
}

/// Reads sections up to the end of `in`.
inline std::vector<Section> read_sections(ByteReader& in) {
    std::vector<Section> sections;
    while (in.ok() && !in.rest().empty()) {
        const auto id = in.read<SectionId>();
        sections.push_back({id, in.bytes(in.read<std::uint64_t>())});
    }
    return sections;
}

/// The first with this tag, or null.
inline const Section* find_section(std::span<const Section> sections, SectionTag tag) {
    const auto found =
        std::ranges::find(sections, tag, [](const Section& section) { return section.id.tag; });
    return found != sections.end() ? &*found : nullptr;
}

}  // namespace muster
