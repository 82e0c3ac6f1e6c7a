// The engine with sixteen lanes.
#ifdef __x86_64__
#include <immintrin.h>

#include "engine.hpp"

BEGIN_TARGET("avx512f,avx512dq,avx512vl,avx512bw,bmi,bmi2,popcnt")
namespace {

constexpr int kLanes = 16;
using Lanes = Band __attribute__((vector_size(sizeof(Band) * kLanes)));

inline uint32_t nonzero(Lanes lanes) {
    return _mm512_test_epi32_mask(__m512i(lanes), __m512i(lanes));
}

#include "lanes.hpp"
#include "branching.hpp"
#include "depth.hpp"
#include "search.hpp"
#include "subsets.hpp"
#include "trial.hpp"

}  // namespace
END_TARGET

const Engine kAvx512 = {"avx512", solve, explore, resistance, depth, survives};
#endif
