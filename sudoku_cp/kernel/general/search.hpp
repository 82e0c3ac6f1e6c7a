// The search, which can stop after any amount of work and go on later.
#pragma once

#include "analysis.hpp"
#include "branching.hpp"

namespace general {

enum Goal {
    kCount,  // Every solution, only counted.
    kList,   // Every solution.
    kCover,  // Solutions until each digit that a cell has in some solution has been seen.
};

// There are two ways to leave a dead end. One is to learn a nogood and jump back to where it
// applies. That pays on large boards and wherever conflicts are local, but on a tight 9x9 nearly
// every choice has a part in every conflict. Then it is quicker to take the other branch of the
// last choice, as after a solution. Levels up to `floor` record which branches are done, so no
// jump may undo them; a restart turns that record into nogoods.
//
// Where solutions outnumber conflicts there is little to prune, so it learns nothing, and where
// they do so by far it hardly propagates.
class Search {
    static constexpr float kTight = 0.75;  // The share of levels that a tight conflict involves.
    static constexpr int kShortNogood = 15;
    static constexpr int kFirstRestart = 25;
    static constexpr float kRestartGrowth = 1.5;
    static constexpr int kHastySurplus = 50;
    static constexpr int kMostSurplus = 100;

    Propagation state;
    Trail& trail = state.trail;
    Analysis analysis{state};
    Branching branching{state};
    Goal goal = kList;
    int floor = 0;
    int surplus = 0;  // Of solutions over conflicts, lately.
    int64_t solutions = 0, until_restart = 0, restart_interval = 0;
    float levels_involved = 0, levels_open = 0;  // Sums over the latest conflicts.

public:
    bool exhausted = true;
    int64_t choices = 0;

    explicit Search(Network net) : state(std::move(net)) {}

    int cells() const { return state.net.cells; }
    int64_t work() const { return state.all_work() + branching.work; }

    // Nothing of an earlier search is kept.
    void start(const Masks& candidates, Goal sought) {
        goal = sought, floor = surplus = 0, solutions = 0, levels_involved = levels_open = 0;
        until_restart = restart_interval = kFirstRestart;
        exhausted = !state.start(candidates);
        if (!exhausted) branching.start();
    }

    // Returns how many more solutions it found, at most `most`, and appends their digits.
    int64_t run(int64_t budget, int64_t most, std::vector<char>& digits) {
        const int64_t before = solutions, end = work() + budget;
        while (!exhausted && solutions - before < most && work() < end) {
            state.hasty = surplus > kHastySurplus;
            const Outcome outcome = state.propagate(budget);
            if (outcome == kPaused) break;
            if (outcome == kConflict) {
                leave_conflict();
            } else if (until_restart <= 0) {
                restart();
            } else if (state.nogoods.is_full()) {
                undo_to(floor), state.nogoods.reduce();
            } else if (goal == kCover && solutions && !trail.level()) {
                exhausted = !descend(branching.choose(true));
            } else if (!descend(branching.choose(false))) {
                leave_solution(digits);
            }
        }
        return solutions - before;
    }

private:
    bool descend(Literal choice) {
        if (!choice.mask()) return false;
        trail.choices.push_back(trail.now()), ++choices;
        return trail.narrow(choice, {Cause::kChoice});
    }

    void undo_to(int level) {
        if (level < trail.level()) state.undo_to(level);
    }

    Literal other_branch(int level) const {
        const Change& choice = trail.changes[trail.choices[level - 1]];
        return Literal::of(choice.variable, trail.root[choice.variable] & ~choice.after);
    }

    // Everything under the choice of this level has been searched.
    void take_other_branch(int level) {
        if ((exhausted = !level)) return;
        const Literal other = other_branch(level);
        undo_to(floor = level - 1);
        trail.narrow(other, {Cause::kOtherBranch});
    }

    void leave_conflict() {
        if (surplus) return --surplus, take_other_branch(trail.level());
        --until_restart;
        if (trail.level() == floor) return take_other_branch(floor);
        const int level = analysis.analyse(floor);
        if (level <= floor) return take_other_branch(level);
        branching.learn_from(analysis.met);
        levels_involved += analysis.levels - levels_involved / 256;
        levels_open += level - levels_open / 256;
        const bool tight = levels_involved >= kTight * levels_open;
        const Literal other = other_branch(level);
        if (tight) floor = level - 1;
        undo_to(std::max(floor, analysis.back_level));
        if (!tight || length(analysis.nogood) <= kShortNogood) {
            const int nogood = state.nogoods.add(trail, analysis.nogood, analysis.levels);
            trail.narrow(analysis.nogood[0], {Cause::kNogood, 0, nogood});
        }
        if (tight && !trail.narrow(other, {Cause::kOtherBranch})) take_other_branch(floor);
    }

    void leave_solution(std::vector<char>& digits) {
        ++solutions;
        for (int cell = 0; goal != kCount && cell < cells(); ++cell) {
            digits.push_back(1 + lowest(trail.domains[cell]));
        }
        if (goal != kCover) {
            surplus = std::min(surplus + 1, kMostSurplus);
            return take_other_branch(trail.level());
        }
        branching.note_seen(), undo_to(floor = 0);
    }

    // "Not all of the choices so far, or not the branch that is done", for each such branch.
    std::vector<Clause> branches_done() const {
        std::vector<Clause> clauses;
        Clause path;
        const auto excluding = [&](Clause clause, int variable, Mask digits) {
            const Literal more = Literal::of(variable, trail.root[variable] & ~digits);
            for (Literal& each : clause) {
                if (each.variable() == variable) return each.word |= more.word, clause;
            }
            return clause.push_back(more), clause;
        };
        for (const auto& [before, after, variable, previous, level, cause] : trail.changes) {
            if (!level || level > floor) continue;
            if (cause.kind == Cause::kChoice) path = excluding(std::move(path), variable, after);
            if (cause.kind == Cause::kOtherBranch) {
                clauses.push_back(excluding(path, variable, before ^ after));
            }
        }
        return clauses;
    }

    void restart() {
        const std::vector<Clause> clauses = branches_done();
        undo_to(floor = 0);
        for (const Clause& clause : clauses) state.nogoods.add(trail, clause, Nogoods::kForGood);
        for (const Clause& clause : clauses) {
            if (clause.size() == 1) exhausted |= !trail.narrow(clause[0], {Cause::kOtherBranch});
        }
        until_restart = restart_interval *= kRestartGrowth;
    }
};

}  // namespace general
