// Unknown regions. Their numbers are known only late, so the search also gets a flag for each two
// cells that matter, which says whether they lie in one region.
#pragma once

#include <map>
#include <optional>

#include "diagram.hpp"
#include "network.hpp"
#include "pieces.hpp"

namespace general {

struct Partition {
    List labels, members;  // Each cell's region by number, and its digit.
    std::vector<List> neighbours;
    int size;
};

// Arcs lead to higher states, and the states past the last row end a line. Backwards, states with
// the same future become one.
inline Machine merged(const Rows<Arc>& moves, const std::vector<char>& accepting) {
    constexpr int kAccepts = 0, kRejects = 1;
    Machine machine;
    machine.add_state({}, true), machine.add_state({}, false);
    List renamed(moves.size());
    for (bool accepts : accepting) renamed.push_back(accepts ? kAccepts : kRejects);
    std::map<std::map<int, Mask>, int> known{{{}, kRejects}};
    for (int state = moves.size(); state--;) {
        std::map<int, Mask> future;
        for (auto [digits, target] : moves[state]) {
            if (renamed[target] != kRejects) future[renamed[target]] |= digits;
        }
        const auto [found, is_new] = known.try_emplace(std::move(future), machine.moves.size());
        renamed[state] = found->second;
        if (!is_new) continue;
        std::vector<Arc> arcs;
        for (auto [target, digits] : found->first) arcs.push_back({digits, target});
        machine.add_state(arcs, false);
    }
    machine.start = renamed[0];
    return machine;
}

class Regions {
    static constexpr int kMostRememberingOne = 200;  // States.
    static constexpr int kMostRemembered = 12;       // Cells, of which each two need a flag.
    Network& net;
    const Partition& partition;
    List place, variables;  // Of each region's number in the partition; of the filter.
    std::vector<Pieces::Flag> flags;
    std::map<std::pair<int, int>, int> known;
    int arcs_left = 2'000'000;  // For all views together.

public:
    Regions(Network& network, const Partition& given)
        : net(network), partition(given), place(net.cells, -1), variables(given.members) {
        for (int at = 0; at < length(partition.labels); ++at) {
            place[partition.labels[at]] = at;
            for (int other : partition.neighbours[at]) flag(at, other, true);
        }
    }

    // Adds what a machine that reads numbers says of the flags. A small one is told whether each
    // number equals the first. A large one must be remembering more, as when it counts regions, so
    // it is told whether each equals any before it.
    void add_view(const List& cells, const Machine& machine, int& room) {
        List numbers;
        for (int cell : cells) {
            if (place[cell] >= 0) numbers.push_back(cell);
        }
        if (numbers.size() < 2) return;
        const bool remembers_all = machine.moves.size() > kMostRememberingOne;
        if (remembers_all ? length(numbers) > kMostRemembered || repeats_any(numbers)
                          : std::count(numbers.begin(), numbers.end(), numbers[0]) > 1)
            return;
        const auto view = view_of(machine, cells, remembers_all);
        if (!view) return;
        List scope, remembered;
        for (int cell : cells) {
            const int at = place[cell];
            scope.push_back(at < 0 ? cell : flag_for_any(at, remembered, room));
            if (at >= 0 && (remembers_all || remembered.empty())) remembered.push_back(at);
        }
        net.filters.push_back(diagram_filter(scope, *view, net.domains, room));
    }

    void finish() { net.filters.emplace_back(new Pieces(variables, flags, partition.size)); }

private:
    int flag(int a, int b, bool touch) {
        int& variable = known[std::minmax(a, b)];
        if (!variable) {
            variables.push_back(variable = net.add_label(2)), flags.push_back({a, b, touch});
            net.filters.emplace_back(
                new SameNumber({partition.labels[a], partition.labels[b], variable}));
        }
        return variable;
    }

    // Whether a cell lies in one region with any of the others.
    int flag_for_any(int at, const List& others, int& room) {
        if (others.empty()) return net.add_label(1);  // Its one digit is kApart.
        List scope;
        for (int other : others) scope.push_back(flag(other, at, false));
        if (scope.size() == 1) return scope[0];
        scope.push_back(net.add_label(2));
        enum { kNoneYet, kSome, kEnd };
        Machine any;
        any.add_state({{kApart, kNoneYet}, {kTogether, kSome}, {kApart, kEnd}}, false);
        any.add_state({{kApart | kTogether, kSome}, {kTogether, kEnd}}, false);
        any.add_state({}, true);
        net.filters.push_back(diagram_filter(scope, any, net.domains, room));
        return scope.back();
    }

    // The machine, reading in place of each number whether it is one of those remembered.
    std::optional<Machine> view_of(const Machine& machine, const List& cells, bool remembers_all) {
        using State = std::pair<int, Mask>;  // The machine's own, and the numbers remembered.
        std::vector<State> states{{machine.start, 0}};
        Rows<Arc> moves;
        for (int cell : cells) {
            std::map<State, int> in_layer;
            const auto add = [&](Mask read, int target, Mask remembered) {
                const auto [found, is_new] =
                    in_layer.try_emplace({target, remembered}, length(states));
                if (is_new) states.push_back(found->first);
                moves.items.push_back({read, found->second}), --arcs_left;
            };
            for (const int end = length(states); moves.size() < end; moves.end_row()) {
                if (arcs_left < 0) return {};
                const auto [state, remembered] = states[moves.size()];
                for (auto [digits, target] : machine.moves[state]) {
                    if (!(digits &= net.domains[cell])) continue;
                    if (place[cell] < 0) {
                        add(digits, target, remembered);
                        continue;
                    }
                    if (digits & remembered) add(kTogether, target, remembered);
                    const Mask others = digits & ~remembered;
                    if (remembers_all || !remembered) {
                        for (int number : Bits{others})
                            add(kApart, target, remembered | bit(number));
                    } else if (others) {
                        add(kApart, target, remembered);
                    }
                }
            }
        }
        std::vector<char> accepting;
        for (int last = moves.size(); last < length(states); ++last)
            accepting.push_back(machine.accepting[states[last].first]);
        return merged(moves, accepting);
    }
};

}  // namespace general
