// The domains, and every change to them with its cause.
#pragma once

#include "masks.hpp"

namespace general {

struct Cause {
    enum Kind : uint16_t {
        kChoice,
        kOtherBranch,  // Of a choice that has been searched.
        kPeer,
        kLink,
        kNogood,
        kLastPlace,  // Of a digit in a group.
        kLocked,     // All places of a group's digit are peers of the cell.
        kNoPlace,    // So the group's label cannot require it.
        kFilter,
    };
    Kind kind = kChoice;
    int16_t place = 0;  // In a filter's scope; -1 if the filter failed.
    int who = 0;        // The variable, nogood, group or filter.
    int detail = 0;     // The link or digit; for a filter, the time of its call.
};

struct Change {
    Mask before, after;
    int variable, previous, level;  // `previous` is the same variable's change before, or -1.
    Cause cause;
};

// Time is the number of changes so far.
struct Trail {
    Masks domains, root;  // The root is how they were before any choice.
    List latest;          // Each variable's last change, or -1.
    Masks open;           // A bit for each variable, until its neighbours know that it is fixed.
    std::vector<Change> changes;
    List choices;  // The time at which each level began.

    // The change that would have left a variable no digit, or a filter's failure.
    Change failure;

    void reset() {
        domains = root;
        open.assign(root.size() / 64 + 1, ~Mask{0}), open.back() = below(root.size() % 64);
        latest.assign(root.size(), -1);
        changes.clear(), choices.clear(), changes.reserve(4 * root.size());
    }

    int level() const { return length(choices); }
    int now() const { return length(changes); }

    bool narrow(int variable, Mask kept, Cause cause) {
        const Mask before = domains[variable], after = before & kept;
        if (after == before) return true;
        const Change change{before, after, variable, latest[variable], level(), cause};
        if (!after) return failure = change, false;
        domains[variable] = after, latest[variable] = now();
        changes.push_back(change);
        return true;
    }

    bool narrow(Literal literal, Cause cause) {
        return narrow(literal.variable(), literal.mask(), cause);
    }

    void undo_to(int level) {
        for (; now() > choices[level]; changes.pop_back()) {
            const Change& change = changes.back();
            domains[change.variable] = change.before, latest[change.variable] = change.previous;
            open[word_of(change.variable)] |= bit_of(change.variable);
        }
        choices.resize(level);
    }

    Mask domain_at(int time, int variable) const {
        Mask domain = domains[variable];
        for (int at = latest[variable]; at >= time; at = changes[at].previous)
            domain = changes[at].before;
        return domain;
    }

    // When the last of these digits went. They are gone, but not from the start.
    int time_of(int variable, Mask digits) const {
        int at = latest[variable];
        while (!(changes[at].before & digits)) at = changes[at].previous;
        return at;
    }
};

}  // namespace general
