// The engine with eight lanes.
#ifdef __x86_64__
#include <immintrin.h>

#include "engine.hpp"

BEGIN_TARGET("avx2,bmi,bmi2,popcnt")
namespace {

constexpr int kLanes = 8;
using Lanes = Band __attribute__((vector_size(sizeof(Band) * kLanes)));

inline uint32_t nonzero(Lanes lanes) { return ~_mm256_movemask_ps(__m256(lanes == 0)) & 0xff; }

#include "lanes.hpp"
#include "branching.hpp"
#include "depth.hpp"
#include "search.hpp"
#include "subsets.hpp"
#include "trial.hpp"

}  // namespace
END_TARGET

const Engine kAvx2 = {"avx2", solve, explore, resistance, depth, survives};
#endif
