// Draws every consequence of the changes on the trail, and later says why each followed.
#pragma once

#include "agenda.hpp"
#include "groups.hpp"
#include "nogoods.hpp"

namespace general {

enum Outcome { kSettled, kPaused, kConflict };

// A change goes at once to peers, links and nogoods. Then come tasks: the hidden singles of each
// house, and the filters. The cheap ones take turns. When none of those waits, locked digits are
// sought, and last of all a costly filter runs.
class Propagation {
    static constexpr int kCheap = 40;

public:
    Network net;
    Trail trail;
    Nogoods nogoods{net.domains};
    Masks& root = trail.root;
    int64_t work = 0;
    bool hasty = false;  // Then groups are passed over, which loses no solution and adds none.

private:
    Groups groups{net, trail};
    const List plain_groups = groups_without_filter();
    const int first_filter = length(plain_groups);
    int first_costly = first_filter;
    Agenda agenda{tasks_of_variables(), first_filter + length(net.filters)};
    Masks scratch, widest;
    int followed = 0;  // The changes before this time have been passed on.

public:
    explicit Propagation(Network network) : net(std::move(network)) {
        size_t longest = 0;
        for (const auto& filter : net.filters) {
            first_costly += filter->cost <= kCheap;
            longest = std::max(longest, filter->scope.size());
        }
        scratch = widest = Masks(longest);
    }

    int64_t all_work() const { return work + groups.work + nogoods.work; }

    // False if that fails at once.
    bool start(const Masks& candidates) {
        if (net.impossible) return false;
        root = net.domains;
        for (int cell = 0; cell < net.cells; ++cell) {
            if (!(root[cell] &= candidates[cell])) return false;
        }
        // Givens do most of the removing, and need no trail.
        for (int cell = 0; cell < net.cells; ++cell) {
            const Mask domain = root[cell];
            if (!is_fixed(domain)) continue;
            for (int word = 0; word < net.words; ++word) {
                for (int peer : Bits{net.peer_set(cell)[word]}) {
                    if (!(root[64 * word + peer] &= ~domain)) return false;
                }
            }
        }
        trail.reset(), nogoods.clear(), groups.start(), agenda.wake_all(), followed = 0;
        for (int variable = 0; variable < length(root); ++variable) {
            if (!tell_neighbours(variable)) return false;
        }
        return true;
    }

    void undo_to(int level) {
        trail.undo_to(level), groups.undo(), agenda.clear(), followed = trail.now();
    }

    // A conflict is the trail's `failure`. It may pause after so much work.
    Outcome propagate(int64_t budget) {
        const int64_t end = work + budget;
        for (int task = 0;;) {
            while (followed < trail.now()) {
                if (!follow(followed++)) return kConflict;
            }
            task = next_task(task);
            if (task >= first_costly && !hasty) {
                if (!groups.lock_digits()) return kConflict;
                if (followed < trail.now()) continue;
            }
            if (task == Agenda::kNone) break;
            if (work > end) return kPaused;
            agenda.remove(task);
            if (!run(task++)) return kConflict;
        }
        if (!trail.level()) root = trail.domains;
        return kSettled;
    }

    // Why a change removed `digits`: calls `need(variable, mask)` with digits that were gone
    // before. Returns the digits that this reason leaves possible. `given` is needed already, so it
    // is free.
    template <class Need>
    Mask explain(const Change& change, Mask digits, const Masks& given, Need need) {
        const auto [kind, place, who, detail] = change.cause;
        Mask kept = ~digits;
        switch (kind) {
            case Cause::kPeer:
                need(who, kept);
                break;
            case Cause::kLink:
                kept = 0;
                need(who, partners(who, net.links[who][detail], digits, kept));
                break;
            case Cause::kNogood:
                nogoods.each_literal(who, [&](Literal literal) {
                    if (literal.variable() != change.variable)
                        return need(literal.variable(), literal.mask());
                    kept = literal.mask();
                });
                break;
            case Cause::kFilter:
                widen(change.cause, digits, given);
                for (int at = 0; at < length(net.filters[who]->scope); ++at) {
                    if (at != place) need(net.filters[who]->scope[at], ~scratch[at]);
                }
                break;
            case Cause::kNoPlace:
            case Cause::kLastPlace:
            case Cause::kLocked:
                return groups.explain(change, need);
            default:  // Choices have no reason, and analysis stops before them.
                break;
        }
        return kept;
    }

private:
    List groups_without_filter() const {
        List numbers;
        for (int number = 0; number < length(net.groups); ++number) {
            if (!net.groups[number].has_filter) numbers.push_back(number);
        }
        return numbers;
    }

    Rows<int> tasks_of_variables() const {
        return Rows<int>(length(net.domains), [&](auto add) {
            int task = 0;
            for (int number : plain_groups) {
                for (int cell : net.groups[number].cells) add(cell, task);
                add(net.groups[number].label, task++);
            }
            for (const auto& filter : net.filters) {
                for (int variable : filter->scope) add(variable, task);
                ++task;
            }
        });
    }

    // The variable's digits that allow one of `digits` across the link. The rest allow `others`.
    Mask partners(int variable, Link link, Mask digits, Mask& others) const {
        const Mask* allowed = net.allowed(link);
        Mask found = 0;
        for (int digit : Bits{root[variable]}) {
            const bool allows = allowed[digit] & digits;
            found |= Mask{allows} << digit, others |= allows ? 0 : allowed[digit];
        }
        return found;
    }

    // Leaves in `scratch` domains as wide as can be, under which the filter still removes `digits`.
    void widen(Cause cause, Mask digits, const Masks& given) {
        Filter& filter = *net.filters[cause.who];
        for (int at = 0; at < length(filter.scope); ++at) {
            const int variable = filter.scope[at];
            scratch[at] = trail.domain_at(cause.detail, variable) & root[variable];
            widest[at] = scratch[at] | (root[variable] & ~given[variable]);
        }
        if (cause.place >= 0) scratch[cause.place] = widest[cause.place] = digits;
        filter.widen(scratch.data(), widest.data(), cause.place);
        work += filter.cost;
    }

    int next_task(int turn) const {
        const int first = hasty ? first_filter : 0;
        const int task = first < turn && turn < first_costly ? agenda.next(turn) : Agenda::kNone;
        return task < first_costly ? task : agenda.next(first);
    }

    bool run(int task) {
        return task < first_filter ? groups.place_singles(plain_groups[task])
                                   : run_filter(task - first_filter);
    }

    bool follow(int time) {
        const Change& change = trail.changes[time];
        const int variable = change.variable;
        work += 3;
        if (!nogoods.notice(trail, variable, change.before ^ change.after, change.after))
            return false;
        if (trail.latest[variable] != time) return true;
        agenda.wake(variable);
        return tell_neighbours(variable);
    }

    bool tell_neighbours(int variable) {
        const Mask* domains = trail.domains.data();
        const Mask domain = domains[variable];
        if (is_fixed(domain)) {
            trail.open[word_of(variable)] &= ~bit_of(variable);
            for (int word = 0; variable < net.cells && word < net.words; ++word) {
                Mask clashing = 0;
                for (int peer : Bits{net.peer_set(variable)[word] & trail.open[word]})
                    clashing |= Mask{(domains[64 * word + peer] & domain) != 0} << peer;
                for (int peer : Bits{clashing}) {
                    if (!trail.narrow(64 * word + peer, ~domain, {Cause::kPeer, 0, variable}))
                        return false;
                }
            }
        }
        int number = 0;
        for (Link link : net.links[variable]) {
            const Mask* allowed = net.allowed(link);
            Mask partners = 0;
            for (int digit : Bits{domain}) partners |= allowed[digit];
            if (!trail.narrow(link.other, partners, {Cause::kLink, 0, variable, number++}))
                return false;
        }
        return work += number, true;
    }

    bool run_filter(int number) {
        Filter& filter = *net.filters[number];
        const int size = length(filter.scope);
        for (int at = 0; at < size; ++at) scratch[at] = trail.domains[filter.scope[at]];
        Cause cause{Cause::kFilter, -1, number, trail.now()};
        work += filter.cost;
        if (!filter.narrow(scratch.data()))
            return trail.failure = {0, 0, -1, -1, trail.level(), cause}, false;
        const auto is_narrower = [&](int at) {
            return scratch[at] != trail.domains[filter.scope[at]];
        };
        const auto narrow = [&](int at) {
            return cause.place = at, trail.narrow(filter.scope[at], scratch[at], cause);
        };
        if (!each_passing(0, size, is_narrower, narrow)) return false;
        if (!filter.settles) return true;
        // It need not hear of what it did itself, unless more happens to its variables.
        for (const int end = trail.now(); followed < end;) {
            if (!follow(followed++)) return false;
        }
        agenda.remove(first_filter + number);
        return true;
    }
};

}  // namespace general
