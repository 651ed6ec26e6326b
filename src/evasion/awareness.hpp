// Which threats an evader knows of.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "level/eyes.hpp"
#include "muster/evasion.hpp"

namespace muster::evasion {

/// What an evader perceives with.
struct Senses {
    const Prey& prey;
    Eyes eyes;
    const EvasionSettings& settings;
    float size = 1;  ///< See BodyScale.
};

/// Remembers where threats were last seen, for an evader that needs sight. Threats have no ids, so
/// a sighting is taken for the nearest memory that it could have come from.
class Awareness {
public:
    /// Turns `threats` into those that alarm the prey, and lets `dt` seconds pass.
    void keep_alarming(const Senses& senses, std::vector<Threat>& threats, float dt);
    /// Turns them into those that it plans a route against.
    void keep_known(const Senses& senses, std::vector<Threat>& threats) const;

    /// Calls `visit(threat)` for each that is out of sight now.
    template <class Visit>
    void for_remembered(Visit visit) const {
        for (const Memory& memory : std::span(memories_).first(count_)) {
            if (memory.age > 0) {
                visit(memory.threat);
            }
        }
    }

    /// Lists the state for a ByteWriter or a ByteReader.
    template <class Stream, class Self>
    static void fields(Stream& io, Self& self) {
        io.bounded(self.count_, std::uint8_t{0}, most_memories);
        for (auto& [threat, age] : std::span(self.memories_).first(self.count_)) {
            io(threat.position, threat.velocity, threat.max_speed, age);
            io.bounded(threat.weight, limits::min_threat_weight, limits::max_threat_weight);
        }
    }

private:
    static constexpr std::uint8_t most_memories = 6;

    struct Memory {
        Threat threat;
        float age = 0;  ///< Seconds since it was seen.
    };

    void note(const Threat& sighting, const Senses& senses);

    std::uint8_t count_ = 0;
    std::array<Memory, most_memories> memories_;
};

}  // namespace muster::evasion
