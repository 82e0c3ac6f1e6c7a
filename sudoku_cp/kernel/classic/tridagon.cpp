// Puzzles of depth 3, built around a tridagon: twelve cells that three digits cannot fill, though
// it takes trials nested three deep to see it.
//
// A frame is a set of clues in which trials two deep find no contradiction, even if the cells
// marked below must hold 1, 2 or 3. Fewer clues or more candidates only make trials weaker, so they
// stall on every puzzle that is part of a frame. One with a single solution thus has depth 3.
#include <iterator>

#include "routines.hpp"

namespace {

// The tridagon (x) has a diagonal in each of four boxes, of which one rises. Each of its rows and
// columns needs a third cell for the three digits. Those marked o see no given 1, 2 or 3, so an
// assumption there leads least far.
constexpr char kLayout[] =
    "x..x..o.."
    ".x..x.o.."
    "..x..xo.."
    "x....x..."
    ".x..x...."
    "..xx....."
    "ooo......"
    "........1"
    ".......23";
constexpr int kTridagonDigits = 3;

bool is_marked(int cell) { return kLayout[cell] == 'x' || kLayout[cell] == 'o'; }

// The cells of the clues that may go, in random order.
std::vector<int> loose_clues(const Cells& frame, Random& random) {
    std::vector<int> cells;
    for (int cell = 0; cell < 81; ++cell)
        if (frame[cell] > kTridagonDigits) cells.push_back(cell);
    random.shuffle(cells);
    return cells;
}

Candidates in_layout(Cells clues) {
    for (int cell = 0; cell < 81; ++cell)
        if (kLayout[cell] >= '1' && kLayout[cell] <= '9') clues[cell] = kLayout[cell] - '0';
    Candidates grid = Candidates::of(clues);
    for (int cell = 0; cell < 81; ++cell)
        for (int digit = kTridagonDigits; digit < 9 && is_marked(cell); ++digit)
            grid.forbid({digit, band_of(cell), bit_of(cell)});
    return grid;
}

// In random order, but the tridagon's boxes first: they must be nearly full to force it.
std::vector<Choice> clues_to_try(const Candidates& grid, Random& random) {
    Choice all[729];
    std::vector<Choice> choices;
    std::copy_if(all, all + grid.open_candidates(all), std::back_inserter(choices),
                 [](Choice choice) { return choice.digit >= kTridagonDigits; });
    random.shuffle(choices);
    std::stable_partition(choices.begin(), choices.end(), [](Choice choice) {
        const auto [row, column, box] = choice.houses();
        return row < 6 && column < 6;
    });
    return choices;
}

Cells settled_digits(const Candidates& grid) {
    Cells cells = {};
    for (int cell = 0; cell < 81; ++cell)
        for (int digit = 0; digit < 9; ++digit)
            if (grid.can[digit][band_of(cell)] & ~grid.open[band_of(cell)] & bit_of(cell))
                cells[cell] = digit + 1;
    return cells;
}

// Places the choice, if it is open and the grid then survives trials nested `depth` deep.
bool try_clue(const Engine& engine, Candidates& grid, Choice choice, int depth) {
    if (!grid.is_open(choice)) return false;
    Candidates fuller = grid;
    fuller.place(choice);
    if (!engine.survives(fuller, depth)) return false;
    grid = fuller;
    return true;
}

}  // namespace

Cells refill_frame(const Engine& engine, Cells frame, size_t drop, Random& random) {
    std::vector<int> dropped = loose_clues(frame, random);
    dropped.resize(std::min(drop, dropped.size()));
    for (int cell : dropped) frame[cell] = 0;
    Candidates grid = in_layout(frame);
    if (!engine.survives(grid, 1)) return {};
    const std::vector<Choice> choices = clues_to_try(grid, random);

    // Trials two deep are quick to refute a grid, but slow to pass one. So first go too far with
    // trials one deep, and back up to the last grid that passes.
    std::vector<std::pair<Candidates, size_t>> before;  // Each placing: the grid, and the choice.
    for (size_t at = 0; at < choices.size(); ++at)
        if (const Candidates old = grid; try_clue(engine, grid, choices[at], 1))
            before.emplace_back(old, at);
    size_t next = choices.size();
    for (; !before.empty() && !engine.survives(grid, 2); before.pop_back())
        grid = before.back().first, next = before.back().second + 1;

    for (; next < choices.size(); ++next) try_clue(engine, grid, choices[next], 2);
    return settled_digits(grid);
}

std::vector<Cells> dig_frame(const Engine& engine, const Cells& frame, size_t tries,
                             Random& random) {
    constexpr uint32_t kMostGuesses = 200;
    struct Try {
        Cells puzzle;
        std::vector<int> untried;
    };
    std::vector<Try> busy;
    while (tries--) busy.push_back({frame, loose_clues(frame, random)});
    std::vector<Task> tasks(busy.size());
    std::vector<Cells> unique;
    while (!busy.empty() && !busy[0].untried.empty()) {
        for (size_t at = 0; at < busy.size(); ++at) {
            tasks[at].ask(Candidates::of(busy[at].puzzle), 2, kMostGuesses);
            tasks[at].grid.clear(busy[at].untried.back());
        }
        engine.solve(tasks.data(), busy.size());
        for (size_t at = busy.size(); at--;) {
            Try& each = busy[at];
            if (tasks[at].count < 2) each.puzzle[each.untried.back()] = 0;
            each.untried.pop_back();
            if (tasks[at].count == 1) unique.push_back(each.puzzle), busy.erase(busy.begin() + at);
        }
    }
    return unique;
}

Cells after_trials(const Engine& engine, const Cells& puzzle) {
    Candidates grid = Candidates::of(puzzle);
    return engine.survives(grid, 1) ? settled_digits(grid) : puzzle;
}
