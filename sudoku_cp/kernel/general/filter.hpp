// A constraint as a pure function of its variables' domains, so that it needs no undoing and can
// stand inside another.
#pragma once

#include <memory>

#include "masks.hpp"

namespace general {

// Both methods take one mask for each place in `scope`.
struct Filter {
    List scope;
    int cost = 1;          // Of one call, in the unit of all work: roughly ten nanoseconds.
    bool settles = false;  // Whether a second call in a row would remove nothing.

    virtual ~Filter() = default;

    // Removes digits that are in no solution; false if there is none. Exact once all are fixed.
    virtual bool narrow(Mask* domains) = 0;

    // The domains have no solution. Adds digits of `widest` while that stays so: what is still
    // missing is the reason. `target` is the place whose removed digits are in question, or -1.
    virtual void widen(Mask* /*domains*/, const Mask* /*widest*/, int /*target*/) {}
};

inline bool repeats_any(const List& variables) {
    for (auto at = variables.begin(); at != variables.end(); ++at) {
        if (std::find(variables.begin(), at, *at) != at) return true;
    }
    return false;
}

inline Masks domains_of(const List& variables, const Masks& all) {
    Masks domains(variables.size());
    for (int at = 0; at < length(variables); ++at) domains[at] = all[variables[at]];
    return domains;
}

using FilterPointer = std::unique_ptr<Filter>;

// The domain at one place, of which `missing` must stay missing.
inline void widen_except(Mask& domain, Mask widest, Mask missing) { domain |= widest & ~missing; }

// A constraint that reads its variables in order, and whose sets of states fit in registers.
// `Steps` has start, goal, the cost of a call, and for one place `advance`, `retreat` and
// `is_sure`: whether these states accept whatever follows. Given the states before as well as those
// after, `retreat` keeps only the digits that lead from the one to the other.
template <class Steps>
class Chain : public Filter {
    using States = decltype(Steps::start);
    Steps steps;
    std::vector<States> passed;

public:
    Chain(List variables, Steps given) : steps(std::move(given)), passed(variables.size() + 1) {
        scope = std::move(variables);
        cost = steps.cost();
        settles = !repeats_any(scope);
    }

    bool narrow(Mask* domains) override {
        if (scope.empty()) return bool(steps.start & steps.goal);
        int end = 0;
        States states = steps.start;
        for (; end < length(scope) && !steps.is_sure(end, states); ++end) {
            passed[end] = states;
            // The first step back finds out as well whether the last digit leads to the goal.
            states =
                end + 1 < length(scope) ? steps.advance(end, states, domains[end]) : steps.goal;
        }
        if (!states) return false;
        for (int at = end; at--;) {
            states = steps.retreat(at, passed[at], states, domains[at]);
            if (!domains[at]) return false;
        }
        return true;
    }

    void widen(Mask* domains, const Mask* widest, int) override {
        const int size = length(scope);
        passed[size] = steps.goal;
        for (int at = size; --at > 0;) passed[at] = steps.retreat(at, passed[at + 1], domains[at]);
        States states = steps.start;
        for (int at = 0; at < size; ++at) {
            if (Mask links = widest[at] & ~domains[at]) {
                steps.retreat(at, states, passed[at + 1], links);
                widen_except(domains[at], widest[at], links);
            }
            states = steps.advance(at, states, domains[at]);
        }
    }
};

}  // namespace general
