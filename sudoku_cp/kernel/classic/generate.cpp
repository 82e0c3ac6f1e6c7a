// The generator's inner loops. Each step asks one question of many puzzles, to keep the lanes full.
#include "routines.hpp"

std::vector<Cells> fill(const Engine& engine, size_t count, Random& random) {
    std::vector<Task> tasks(count);
    for (Task& task : tasks) task.ask(Candidates::of({}), 1, 0, random.next() | 1);
    engine.solve(tasks.data(), count);
    std::vector<Cells> grids;
    for (const Task& task : tasks) grids.push_back(task.solutions[0].digits());
    return grids;
}

namespace {

struct Digging {
    Cells* puzzle;
    Candidates grid;
    int spare_clues;
    std::vector<const std::vector<int>*> untried;
};

// A solution with another digit in a cleared cell would be the second one. For a larger orbit it is
// quicker to ask for two solutions than to ask that of each cell.
void ask_for_second_solution(Task& task, const Digging& digging, const std::vector<int>& orbit) {
    task.ask(digging.grid, orbit.size() == 1 ? 1 : 2);
    for (int cell : orbit) task.grid.clear(cell);
    if (const int cell = orbit[0]; orbit.size() == 1)
        task.grid.forbid({(*digging.puzzle)[cell] - 1, band_of(cell), bit_of(cell)});
}

// Bit d is set if no peer of the cell holds d.
uint32_t digits_free_at(const Cells& puzzle, int cell) {
    const int row = cell / 9, column = cell % 9, corner = row / 3 * 27 + column / 3 * 3;
    uint32_t used = 0;
    for (int at = 0; at < 9; ++at)
        used |= 1 << puzzle[9 * row + at] | 1 << puzzle[9 * at + column] |
                1 << puzzle[corner + at / 3 * 9 + at % 3];
    return ~used & 0b1111111110;
}

}  // namespace

void dig(const Engine& engine, std::vector<Cells>& puzzles, const Orbits& orbits,
         const char* fewest, Random& random) {
    std::vector<Digging> diggings;
    for (Cells& puzzle : puzzles) {
        Digging& digging = diggings.emplace_back(Digging{&puzzle, Candidates::of(puzzle), 0, {}});
        digging.spare_clues = 81 - std::count(puzzle.begin(), puzzle.end(), 0) - *fewest++;
        digging.untried.reserve(orbits.size());
        for (const auto& orbit : orbits)
            if (std::all_of(orbit.begin(), orbit.end(), [&](int cell) { return puzzle[cell]; }))
                digging.untried.push_back(&orbit);
        random.shuffle(digging.untried);
    }
    std::vector<Task> tasks(diggings.size());
    std::vector<Digging*> asked;
    do {
        asked.clear();
        for (Digging& digging : diggings) {
            auto& untried = digging.untried;
            while (!untried.empty() && int(untried.back()->size()) > digging.spare_clues)
                untried.pop_back();
            if (untried.empty()) continue;
            ask_for_second_solution(tasks[asked.size()], digging, *untried.back());
            asked.push_back(&digging);
        }
        engine.solve(tasks.data(), asked.size());
        for (size_t at = 0; at < asked.size(); ++at) {
            Digging& digging = *asked[at];
            if (tasks[at].count < tasks[at].limit)
                for (int cell : *digging.untried.back())
                    (*digging.puzzle)[cell] = 0, digging.grid.clear(cell), --digging.spare_clues;
            digging.untried.pop_back();
        }
    } while (!asked.empty());
}

std::vector<Cells> vary(const Cells& parent, const Orbits& orbits, int drop, int add, int tries,
                        Random& random) {
    std::vector<const std::vector<int>*> given;
    for (const auto& orbit : orbits)
        if (parent[orbit[0]]) given.push_back(&orbit);
    if (orbits.empty()) return {};
    drop = std::min<int>(drop, given.size());
    const bool is_full = given.size() == orbits.size();

    std::vector<Cells> children;
    while (tries--) {
        Cells child = parent;
        for (int at = 0; at < drop; ++at) {
            std::swap(given[at], given[at + random.below(given.size() - at)]);
            for (int cell : *given[at]) child[cell] = 0;
        }
        bool sound = true;
        for (int at = 0; at < add && sound; ++at) {
            // A new digit in a cell just cleared disturbs a puzzle least, so it gets extra chances.
            const bool in_place = at < drop && (is_full || random.below(3) == 0);
            for (int cell : in_place ? *given[at] : orbits[random.below(orbits.size())]) {
                const uint32_t digits = child[cell] ? 0 : digits_free_at(child, cell);
                if ((sound &= digits != 0)) child[cell] = random.bit_in(digits);
            }
        }
        if (sound && child != parent) children.push_back(child);
    }
    std::sort(children.begin(), children.end());
    children.erase(std::unique(children.begin(), children.end()), children.end());
    return children;
}

// Two solutions rule out at once every clue on which they agree, which spares most of the tests.
std::vector<Cells> complete(const Engine& engine, const std::vector<Cells>& puzzles,
                            bool exhaustive) {
    const uint32_t most_guesses = exhaustive ? 0 : 5000;
    struct Incomplete {
        const Cells* cells;
        Candidates grid;
        Band untried[9][3];
        Choice trying;

        bool advance() {
            for (int digit = 0; digit < 9; ++digit)
                for (int band = 0; band < 3; ++band)
                    if (Band& bits = untried[digit][band]) {
                        trying = {digit, band, bits & -bits};
                        bits &= bits - 1;
                        return true;
                    }
            return false;
        }
    };
    std::vector<Incomplete> busy;
    for (const Cells& cells : puzzles) {
        Incomplete& puzzle = busy.emplace_back(Incomplete{&cells, Candidates::of(cells), {}, {}});
        for (int cell = 0; cell < 81; ++cell)
            for (uint32_t digits = cells[cell] ? 0 : digits_free_at(cells, cell); digits;
                 digits &= digits - 1)
                puzzle.untried[lowest(digits) - 1][band_of(cell)] |= bit_of(cell);
    }
    std::vector<Task> tasks(busy.size());
    std::vector<Cells> unique;
    while (!busy.empty()) {
        size_t kept = 0;
        for (Incomplete& puzzle : busy) {
            if (!puzzle.advance()) continue;
            tasks[kept].ask(puzzle.grid, 2, most_guesses);
            tasks[kept].grid.place(puzzle.trying);
            busy[kept++] = puzzle;
        }
        busy.resize(kept);
        engine.solve(tasks.data(), kept);
        for (size_t at = 0; at < kept; ++at) {
            const auto [row, column, box] = busy[at].trying.houses();
            const auto& [one, other] = tasks[at].solutions;
            if (tasks[at].count == 1)
                unique.emplace_back(*busy[at].cells)[9 * row + column] = busy[at].trying.digit + 1;
            else if (tasks[at].count == 2)
                for (int word = 0; word < 27; ++word)
                    busy[at].untried[word / 3][word % 3] &=
                        ~(one.can[word / 3][word % 3] & other.can[word / 3][word % 3]);
        }
    }
    return unique;
}
