/* Eight unsigned 16-bit numbers at once, in SSE2 or NEON. FFL__HAS_SIMD is defined where there is either. */
#ifndef FFL_SPREAD_SIMD_H
#define FFL_SPREAD_SIMD_H

#include <stdbool.h>
#include <stdint.h>

#if defined(FIREFLAME_NO_SIMD)
/* The scalar path alone. */
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define FFL__HAS_SIMD
typedef __m128i ffl__u16x8;
#define FFL__SIMD_LOAD(from) _mm_loadu_si128((const __m128i *)(const void *)(from))
#define FFL__SIMD_STORE(to, a) _mm_storeu_si128((__m128i *)(void *)(to), a)
#define FFL__SIMD_SPLAT(value) _mm_set1_epi16((short)(value))
#define FFL__SIMD_ADD _mm_add_epi16
#define FFL__SIMD_ADD_SAT _mm_adds_epu16
#define FFL__SIMD_SUB _mm_sub_epi16
#define FFL__SIMD_SUB_SAT _mm_subs_epu16
#define FFL__SIMD_MUL _mm_mullo_epi16
#define FFL__SIMD_MUL_HIGH _mm_mulhi_epu16
#define FFL__SIMD_SHIFT_RIGHT _mm_srli_epi16
#define FFL__SIMD_AND _mm_and_si128
#define FFL__SIMD_AND_NOT _mm_andnot_si128
#define FFL__SIMD_OR _mm_or_si128
#define FFL__SIMD_XOR _mm_xor_si128
#define FFL__SIMD_EQUAL _mm_cmpeq_epi16
#define FFL__SIMD_ANY(mask) (_mm_movemask_epi8(mask) != 0)
#elif defined(__aarch64__) || defined(_M_ARM64)
#include <arm_neon.h>
#define FFL__HAS_SIMD
typedef uint16x8_t ffl__u16x8;
#define FFL__SIMD_LOAD vld1q_u16
#define FFL__SIMD_STORE vst1q_u16
#define FFL__SIMD_SPLAT(value) vdupq_n_u16((uint16_t)(value))
#define FFL__SIMD_ADD vaddq_u16
#define FFL__SIMD_ADD_SAT vqaddq_u16
#define FFL__SIMD_SUB vsubq_u16
#define FFL__SIMD_SUB_SAT vqsubq_u16
#define FFL__SIMD_MUL vmulq_u16
#define FFL__SIMD_MUL_HIGH ffl__simd_mul_high
#define FFL__SIMD_SHIFT_RIGHT vshrq_n_u16
#define FFL__SIMD_AND vandq_u16
#define FFL__SIMD_AND_NOT(mask, a) vbicq_u16(a, mask)
#define FFL__SIMD_OR vorrq_u16
#define FFL__SIMD_XOR veorq_u16
#define FFL__SIMD_EQUAL vceqq_u16
#define FFL__SIMD_ANY(mask) (vmaxvq_u16(mask) != 0)
static inline ffl__u16x8 ffl__simd_mul_high(ffl__u16x8 a, ffl__u16x8 b)
{
    return vuzp2q_u16(vreinterpretq_u16_u32(vmull_u16(vget_low_u16(a), vget_low_u16(b))),
                      vreinterpretq_u16_u32(vmull_high_u16(a, b)));
}
#endif

#endif
