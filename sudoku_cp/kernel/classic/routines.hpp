// The routines that are the same on every processor.
#pragma once

#include "engine.hpp"

// Whether `solution` is a full, valid grid that keeps the puzzle's givens. It shares nothing with
// the engine, whose answers it judges.
bool is_solution(const Cells& puzzle, const Cells& solution);

// The smallest equivalent puzzle in reading order, with blanks first.
Cells canonical(const Cells& puzzle);

// One equivalent that a whole class of full grids shares. It is far quicker than `canonical`.
Cells grid_form(const Cells& grid);

// A random equivalent. The same seed and index move and rename any cells in the same way.
Cells shuffled(const Cells& cells, uint64_t seed, uint64_t index);

// 0 for a solution. Grids get the same number if checker.py names the same first fault in them.
int first_fault(const Cells& puzzle, const Cells& grid);

// Sets of cells that a symmetric puzzle gives or leaves blank together.
using Orbits = std::vector<std::vector<int>>;

std::vector<Cells> fill(const Engine& engine, size_t count, Random& random);

// Removes orbits from unique puzzles in random order, unless that lets in a second solution or
// leaves fewer clues than the puzzle's entry in `fewest`.
void dig(const Engine& engine, std::vector<Cells>& puzzles, const Orbits& orbits,
         const char* fewest, Random& random);

// Different random ways, out of `tries`, to drop `drop` orbits of clues and add `add` others.
std::vector<Cells> vary(const Cells& parent, const Orbits& orbits, int drop, int add, int tries,
                        Random& random);

// Every unique puzzle that is one of `puzzles` and one more clue. Unless `exhaustive`, it skips the
// rare ones that need a long search.
std::vector<Cells> complete(const Engine& engine, const std::vector<Cells>& puzzles,
                            bool exhaustive);

// Unique puzzles that are one of `puzzles` and `added` more clues or one more, none of which alone
// makes an old clue needless. Puzzles with many solutions are passed over.
std::vector<Cells> crowd(const Engine& engine, const std::vector<Cells>& puzzles, int added);

// Drops `drop` clues of a frame (see tridagon.cpp), and adds random ones for as long as it stays a
// frame. A blank grid is a frame too.
Cells refill_frame(const Engine& engine, Cells frame, size_t drop, Random& random);

// Removes a frame's clues in `tries` random orders. Some of them let in exactly one solution.
std::vector<Cells> dig_frame(const Engine& engine, const Cells& frame, size_t tries,
                             Random& random);

// The puzzle with every digit that trials one deep can place.
Cells after_trials(const Engine& engine, const Cells& puzzle);
