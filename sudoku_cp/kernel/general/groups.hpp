// What follows from the places that a digit has left in a group: hidden singles and locked digits.
#pragma once

#include "network.hpp"
#include "rows.hpp"
#include "trail.hpp"

namespace general {

// The bits that are in at least one, two, three and four of some masks.
struct Tally {
    Mask once = 0, twice = 0, thrice = 0, often = 0;

    void add(Mask mask) {
        often |= thrice & mask, thrice |= twice & mask, twice |= once & mask, once |= mask;
    }
};

class Groups {
    const Network& net;
    Trail& trail;
    Rows<int> groups_of;
    // For each group: the set of cells outside that differ from two or more of its own; whether any
    // differs from four; and the digits that have lost a place since it was last locked.
    Masks near;
    std::vector<char> is_wide;
    Masks lost;
    int locked = 0;  // The changes before this time are in `lost`.

public:
    int64_t work = 0;

    Groups(const Network& network, Trail& changes)
        : net(network),
          trail(changes),
          groups_of(length(net.domains),
                    [&](auto add) {
                        for (int number = 0; number < length(net.groups); ++number) {
                            for (int cell : net.groups[number].cells) add(cell, number);
                            add(net.groups[number].label, number);
                        }
                    }),
          is_wide(net.groups.size()) {
        near.reserve(net.groups.size() * net.words);
        for (int number = 0; number < length(net.groups); ++number) {
            for (int word = 0; word < net.words; ++word) {
                Tally peers;
                Mask own = 0;
                for (int cell : net.groups[number].cells) {
                    peers.add(net.peer_set(cell)[word]),
                        own |= only_if(word_of(cell) == word, bit_of(cell));
                }
                near.push_back(peers.twice & ~own), is_wide[number] |= (peers.often & ~own) != 0;
            }
        }
    }

    void start() { lost.assign(net.groups.size(), kAnyDigit), locked = 0; }
    void undo() { locked = std::min(locked, trail.now()); }

    bool place_singles(int number) {
        const Group& group = net.groups[number];
        const Mask* domains = trail.domains.data();
        Tally seen;
        Mask placed = 0;
        for (int cell : group.cells)
            seen.add(domains[cell]), placed |= only_if(is_fixed(domains[cell]), domains[cell]);
        work += 1 + length(group.cells) / 8;
        for (int label : Bits{domains[group.label]}) {
            if (const Mask absent = group.required[label] & ~seen.once) {
                const Mask labels = labels_requiring(group, bit(lowest(absent)));
                if (!trail.narrow(group.label, ~labels,
                                  {Cause::kNoPlace, 0, number, lowest(absent)}))
                    return false;
            }
        }
        for (int digit : Bits{required(group) & ~seen.twice & ~placed}) {
            // If an earlier digit took the only place, any cell shows the conflict.
            auto cell = std::find_if(group.cells.begin(), group.cells.end() - 1,
                                     [&](int each) { return has(domains[each], digit); });
            if (!trail.narrow(*cell, bit(digit), {Cause::kLastPlace, 0, number, digit}))
                return false;
        }
        return true;
    }

    // A digit that must be in a group is in no cell that differs from all its places there.
    bool lock_digits() {
        for (; locked < trail.now(); ++locked) {
            const Change& change = trail.changes[locked];
            const bool is_label = change.variable >= net.cells;
            for (int number : groups_of[change.variable])
                lost[number] |= is_label ? kAnyDigit : change.before ^ change.after;
        }
        return each_passing(
            0, length(lost), [&](int number) { return lost[number]; },
            [&](int number) { return lock(number, std::exchange(lost[number], 0)); });
    }

    // As `Propagation::explain`.
    template <class Need>
    Mask explain(const Change& change, Need need) const {
        const Cause cause = change.cause;
        const Group& group = net.groups[cause.who];
        const Mask digit = bit(cause.detail), labels = labels_requiring(group, digit);
        for (int cell : group.cells) {
            const bool is_place = cause.kind == Cause::kLocked ? net.differ(cell, change.variable)
                                                               : cell == change.variable;
            if (!is_place) need(cell, digit);
        }
        if (cause.kind == Cause::kNoPlace) return ~labels;
        need(group.label, ~labels);
        return cause.kind == Cause::kLastPlace ? digit : ~digit;
    }

private:
    static Mask labels_requiring(const Group& group, Mask digits) {
        Mask labels = 0;
        for (int label = 0; label < length(group.required); ++label) {
            labels |= Mask{!(digits & ~group.required[label])} << label;
        }
        return labels;
    }

    Mask required(const Group& group) const {
        Mask digits = kAnyDigit;
        for (int label : Bits{trail.domains[group.label]}) digits &= group.required[label];
        return digits;
    }

    bool lock(int number, Mask digits) {
        const Group& group = net.groups[number];
        const Mask* domains = trail.domains.data();
        const int *cells = group.cells.data(), size = length(group.cells);
        ++work;
        if (!(digits &= required(group))) return true;
        Tally seen;
        for (int cell : group.cells) seen.add(domains[cell]);
        for (int digit : Bits{digits & seen.twice & ~only_if(!is_wide[number], seen.often)}) {
            Mask places = 0;
            for (int at = size; at--;) places = 2 * places + has(domains[cells[at]], digit);
            work += 2;
            for (int word = 0; word < net.words; ++word) {
                Mask peers = near[number * net.words + word] & trail.open[word];
                for (Mask rest = places; peers && rest; rest &= rest - 1)
                    peers &= net.peer_set(cells[lowest(rest)])[word];
                for (int peer : Bits{peers}) {
                    if (!trail.narrow(64 * word + peer, ~bit(digit),
                                      {Cause::kLocked, 0, number, digit}))
                        return false;
                }
            }
        }
        return true;
    }
};

}  // namespace general
