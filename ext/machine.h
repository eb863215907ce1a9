/* The two operations that Cython cannot spell. Neither needs more than the baseline of its CPU. */
#ifndef SEGMENTER_MACHINE_H
#define SEGMENTER_MACHINE_H

#include <stdint.h>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(SEGMENTER_PLAIN_C)
#define SEGMENTER_SSE2
#include <emmintrin.h>
#endif

#if defined(__GNUC__) || defined(__clang__)
#define segmenter_prefetch(address) __builtin_prefetch(address)
#elif defined(SEGMENTER_SSE2)
#define segmenter_prefetch(address) _mm_prefetch((const char *)(address), _MM_HINT_T0)
#else
#define segmenter_prefetch(address) ((void)(address))
#endif

/* A bucket is four tags and then four rows. Return the row with `tag` in each of two buckets, or
   zero, in the two halves of the result. A branch on each tag would be unpredictable. */
static inline uint64_t segmenter_pick_rows(const uint32_t *a, const uint32_t *b, uint32_t tag) {
#ifdef SEGMENTER_SSE2
    const __m128i *x = (const __m128i *)a, *y = (const __m128i *)b;
    __m128i tags = _mm_set1_epi32((int)tag);
    __m128i p = _mm_and_si128(_mm_cmpeq_epi32(_mm_loadu_si128(x), tags), _mm_loadu_si128(x + 1));
    __m128i q = _mm_and_si128(_mm_cmpeq_epi32(_mm_loadu_si128(y), tags), _mm_loadu_si128(y + 1));
    uint64_t rows;
    p = _mm_or_si128(_mm_unpacklo_epi32(p, q), _mm_unpackhi_epi32(p, q));
    _mm_storel_epi64((__m128i *)&rows, _mm_or_si128(p, _mm_srli_si128(p, 8)));
    return rows;
#else
    uint32_t first = 0, second = 0;
    for (int i = 0; i < 4; i++) {
        first |= a[4 + i] & (0u - (a[i] == tag));
        second |= b[4 + i] & (0u - (b[i] == tag));
    }
    return (uint64_t)second << 32 | first;
#endif
}

#endif
