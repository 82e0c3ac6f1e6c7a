// What the search has learnt: clauses of literals, of which one must hold.
#pragma once

#include "trail.hpp"

namespace general {

// A literal is a whole set of digits, so "not 5", "odd" and "at most 3" are one each. A nogood
// watches its first two literals, each through one digit that keeps it possible; "not 5" waits
// instead for the variable to become 5.
class Nogoods {
    static constexpr int kFirstCapacity = 500;
    static constexpr int kGrowth = 50;
    static constexpr int kMostLiterals = 1 << 22;
    struct Header {
        uint32_t size;
        uint16_t levels;  // How many levels it spanned when learnt, or kForGood.
        uint16_t used;
    };
    union Word {
        Header header;
        Literal literal;
    };
    struct Watch {
        Literal own, blocker;  // While the blocker holds, the nogood need not be read.
        int nogood;
    };
    std::vector<Word> words;
    std::vector<std::vector<Watch>> watches;
    List middle;  // A variable's lists: from here on by digit removed, and below by digit taken.
    struct Events {
        Mask removed, taken;
    };
    std::vector<Events> watched;  // For each variable, the lists that may have an entry.
    int lists = 0, capacity = 0, learnt = 0, learnt_literals = 0;

    static int taking(int digit) { return -1 - digit; }

    void watch(const Trail& trail, int nogood, Literal own, Literal blocker) {
        const int variable = own.variable();
        const Mask excluded = trail.root[variable] & ~own.word;
        Mask open = trail.domains[variable] & own.word;
        int list;
        if (excluded && is_fixed(excluded)) {
            list = taking(lowest(excluded)), watched[variable].taken |= excluded;
        } else {
            if (!open) open = trail.changes[trail.time_of(variable, own.mask())].before & own.word;
            list = lowest(open), watched[variable].removed |= bit(list);
        }
        watches[middle[variable] + list].push_back({own, blocker, nogood});
    }

public:
    static constexpr int kForGood = 0;
    int64_t work = 0;

    explicit Nogoods(const Masks& domains) : watched(domains.size()) {
        middle.reserve(domains.size());
        for (Mask domain : domains) {
            const int digits = highest(domain | 1) + 1;
            middle.push_back(lists + digits), lists += 2 * digits;
        }
    }

    bool empty() const { return words.empty(); }
    bool is_full() const { return learnt > capacity || learnt_literals > kMostLiterals; }

    void clear() {
        capacity = kFirstCapacity, learnt = learnt_literals = 0;
        if (empty()) return;
        words.clear();
        for (auto& list : watches) list.clear();
        watched.assign(watched.size(), {});
    }

    // The first literal is open. So is the second, or else it became false last of all.
    int add(const Trail& trail, const Clause& clause, int levels) {
        const int nogood = length(words);
        watches.resize(lists);  // Most searches end before their first nogood.
        words.push_back({Header{uint32_t(clause.size()), uint16_t(levels), 1}});
        for (Literal literal : clause) words.emplace_back().literal = literal;
        if (clause.size() > 1) {
            watch(trail, nogood, clause[0], clause[1]), watch(trail, nogood, clause[1], clause[0]);
        }
        if (levels != kForGood) ++learnt, learnt_literals += length(clause);
        return nogood;
    }

    template <class Visit>
    void each_literal(int nogood, Visit visit) {
        Header& header = words[nogood].header;
        header.used = 1;
        for (uint32_t at = 1; at <= header.size; ++at) visit(words[nogood + at].literal);
    }

    // Of a change to a variable. False at a conflict.
    bool notice(Trail& trail, int variable, Mask removed, Mask left) {
        for (int digit : Bits{removed & watched[variable].removed}) {
            if (!propagate(trail, variable, digit)) return false;
        }
        const Mask taken = is_fixed(left) ? left : 0;
        return !(taken & watched[variable].taken) ||
               propagate(trail, variable, taking(lowest(taken)));
    }

    // `event` is a digit that was removed, or `taking` one.
    bool propagate(Trail& trail, int variable, int event) {
        const Mask* domains = trail.domains.data();
        const auto holds = [&](Literal literal) {
            return !(domains[literal.variable()] & ~literal.word);
        };
        auto* lists = &watches[middle[variable]];
        auto& list = lists[event];
        work += list.size();
        auto kept = list.begin();
        for (auto next = list.begin(); next != list.end();) {
            Watch watch = *next++;
            if (holds(watch.blocker)) {
                *kept++ = watch;
                continue;
            }
            if (const Mask open = domains[variable] & watch.own.word) {
                lists[lowest(open)].push_back(watch), watched[variable].removed |= open & -open;
                continue;
            }
            Word* clause = &words[watch.nogood + 1];
            const Literal other{clause[0].literal.word ^ clause[1].literal.word ^ watch.own.word};
            watch.blocker = other;
            if (!holds(other)) {
                Word *spare = clause + 2, *end = clause + clause[-1].header.size;
                while (spare != end && !(domains[spare->literal.variable()] & spare->literal.word))
                    ++spare;
                if (spare != end) {
                    clause[0].literal = other, clause[1] = *spare, spare->literal = watch.own;
                    this->watch(trail, watch.nogood, clause[1].literal, other);
                    continue;
                }
                if (!trail.narrow(other, {Cause::kNogood, 0, watch.nogood})) {
                    *kept++ = watch;
                    list.erase(kept, next);
                    return false;
                }
            }
            *kept++ = watch;
        }
        list.erase(kept, list.end());
        return true;
    }

    // Forgets the worse half: those that span many levels, and have not served since last time.
    // The rest move, so no change that may yet be explained can have a nogood as its cause.
    void reduce() {
        capacity += kGrowth;
        std::vector<std::pair<int64_t, int>> ranked;
        for (int at = 0; at < length(words); at += 1 + words[at].header.size) {
            const auto [size, levels, used] = words[at].header;
            if (levels != kForGood)
                ranked.emplace_back((int64_t{levels} + (used ? 0 : 3)) << 16 | size, -at);
        }
        std::sort(ranked.begin(), ranked.end());
        List moved(words.size());
        for (size_t rank = ranked.size() / 2; rank < ranked.size(); ++rank) {
            const int at = -ranked[rank].second;
            moved[at] = -1, --learnt, learnt_literals -= words[at].header.size;
        }
        int end = 0;
        for (int at = 0, size; at < length(words); at += size) {
            size = 1 + words[at].header.size;
            if (moved[at] < 0) continue;
            words[at].header.used = 0;
            for (int word = 0; word < size; ++word) words[end + word] = words[at + word];
            moved[at] = end, end += size;
        }
        words.resize(end);
        for (auto& list : watches) {
            for (Watch& watch : list) watch.nogood = moved[watch.nogood];
            const auto gone = [](const Watch& watch) { return watch.nogood < 0; };
            list.erase(std::remove_if(list.begin(), list.end(), gone), list.end());
            if (list.capacity() > 4 * list.size() + 16) list.shrink_to_fit();
        }
    }
};

}  // namespace general
