// The routines that are compiled once per instruction set. All give identical answers.
#pragma once

#include "candidates.hpp"

// One puzzle to solve, and then its answer.
struct Task {
    Candidates grid;
    int limit;              // Stop at this many solutions: 1 or 2.
    uint32_t most_guesses;  // Give up at this many guesses; 0 for never.
    uint64_t seed;          // If not 0, guess digits at random.

    int count;         // Solutions found, or kGaveUp.
    uint32_t guesses;  // Counted only if there is a `most_guesses`.
    Candidates solutions[2];

    static constexpr int kGaveUp = 3;

    Task() {}  // Tasks come by the thousand, so a vector of them is not zeroed first.

    void ask(const Candidates& puzzle, int most, uint32_t guesses = 0, uint64_t random_seed = 0) {
        grid = puzzle, limit = most, most_guesses = guesses, seed = random_seed;
    }
};

struct Engine {
    const char* name;

    // Solves many puzzles, one per lane.
    void (*solve)(Task* tasks, size_t count);

    // Works through the unexplored branches in `open` for a bounded time, and leaves there what
    // remains. Returns how many solutions it met, at most `limit`. With `found`, it also lists
    // them, in the order in which `solve` meets them. It adds its guesses to `guesses`.
    uint64_t (*explore)(std::vector<Candidates>& open, uint64_t limit, std::vector<Cells>* found,
                        unsigned& guesses);

    // How well a puzzle resists trial and error nested `depth` deep (1 or 2).
    float (*resistance)(const Candidates& puzzle, int depth);

    // How deep trials with singles must nest to finish a puzzle; `most` + 1 if deeper than `most`.
    int (*depth)(const Candidates& puzzle, int most);

    // Removes all that trials nested `depth` deep refute. False if that ends in a contradiction.
    bool (*survives)(Candidates& grid, int depth);
};

extern const Engine kPortable;
#ifdef __x86_64__
extern const Engine kAvx2, kAvx512;
#endif

// Compiles the code between these two for an instruction set. A compiler flag would also apply it
// to shared inline functions, which the linker might then hand to a processor without it.
#define PRAGMA(text) _Pragma(#text)
#ifdef __clang__
#define BEGIN_TARGET(set) \
    PRAGMA(clang attribute push(__attribute__((target(set))), apply_to = function))
#define END_TARGET PRAGMA(clang attribute pop)
#else
#define BEGIN_TARGET(set) PRAGMA(GCC push_options) PRAGMA(GCC target(set))
#define END_TARGET PRAGMA(GCC pop_options)
#endif
