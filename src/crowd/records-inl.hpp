// Turns body records into lanes, and back. Included once for each Highway target.
#if defined(MUSTER_CROWD_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef MUSTER_CROWD_RECORDS_INL
#undef MUSTER_CROWD_RECORDS_INL
#else
#define MUSTER_CROWD_RECORDS_INL
#endif

#include "crowd/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace muster::HWY_NAMESPACE {

/// Four words running, of a record in each lane.
struct Words {
    Floats a, b, c, d;
};

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Words load_words(const BodyRecord* records, const std::int32_t* slots, int first) {
    const float* words = &records[*slots].words[first];
    return {load(words[0]), load(words[1]), load(words[2]), load(words[3])};
}

HWY_INLINE void store_words(Words words, BodyRecord* records, int first) {
    store(words.a, records->words[first]);
    store(words.b, records->words[first + 1]);
    store(words.c, records->words[first + 2]);
    store(words.d, records->words[first + 3]);
}

#else

inline constexpr hn::FixedTag<float, 4> four;

/// Each block of four lanes by itself.
HWY_INLINE Words transposed(Words w) {
    const Floats ac_low = hn::InterleaveLower(floats, w.a, w.c);
    const Floats bd_low = hn::InterleaveLower(floats, w.b, w.d);
    const Floats ac_high = hn::InterleaveUpper(floats, w.a, w.c);
    const Floats bd_high = hn::InterleaveUpper(floats, w.b, w.d);
    return {hn::InterleaveLower(floats, ac_low, bd_low),
            hn::InterleaveUpper(floats, ac_low, bd_low),
            hn::InterleaveLower(floats, ac_high, bd_high),
            hn::InterleaveUpper(floats, ac_high, bd_high)};
}

HWY_INLINE Floats load_blocks(const BodyRecord* records, const std::int32_t* slots, int first) {
    const auto low = hn::Load(four, &records[slots[0]].words[first]);
#if HWY_MAX_BYTES > 16
    return hn::Combine(floats, hn::Load(four, &records[slots[4]].words[first]), low);
#else
    return low;
#endif
}

HWY_INLINE void store_blocks(Floats blocks, BodyRecord* records, int first) {
#if HWY_MAX_BYTES > 16
    hn::Store(hn::LowerHalf(four, blocks), four, &records[0].words[first]);
    hn::Store(hn::UpperHalf(four, blocks), four, &records[4].words[first]);
#else
    hn::Store(blocks, four, &records[0].words[first]);
#endif
}

HWY_INLINE Words load_words(const BodyRecord* records, const std::int32_t* slots, int first) {
    return transposed({load_blocks(records, slots, first), load_blocks(records, slots + 1, first),
                       load_blocks(records, slots + 2, first),
                       load_blocks(records, slots + 3, first)});
}

/// Into the records of as many slots running as there are lanes.
HWY_INLINE void store_words(Words words, BodyRecord* records, int first) {
    const Words blocks = transposed(words);
    store_blocks(blocks.a, records, first);
    store_blocks(blocks.b, records + 1, first);
    store_blocks(blocks.c, records + 2, first);
    store_blocks(blocks.d, records + 3, first);
}

#endif

}  // namespace muster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
