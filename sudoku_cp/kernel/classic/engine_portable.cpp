// The engine for any processor. The compiler maps its four lanes to SSE2, NEON or plain words.
#include "engine.hpp"

namespace {

constexpr int kLanes = 4;
using Lanes = Band __attribute__((vector_size(sizeof(Band) * kLanes)));

inline uint32_t nonzero(Lanes lanes) {
    const Lanes flags = Lanes(lanes != 0) & Lanes{1, 2, 4, 8};
    return flags[0] | flags[1] | flags[2] | flags[3];
}

#include "lanes.hpp"
#include "branching.hpp"
#include "depth.hpp"
#include "search.hpp"
#include "subsets.hpp"
#include "trial.hpp"

}  // namespace

const Engine kPortable = {"portable", solve, explore, resistance, depth, survives};
