// Reads the table of numbers that `encode/table.py` writes, and checks every one.
#pragma once

#include <map>
#include <stdexcept>

#include "any_of.hpp"
#include "connected.hpp"
#include "diagram.hpp"
#include "regions.hpp"
#include "sums.hpp"

namespace general {

enum Kind { kOnly, kAllDifferent, kSum, kPair, kAutomaton, kAnyOf, kConnected, kPartition };

inline void require(bool holds) {
    if (!holds) throw std::invalid_argument("the table does not describe a model");
}

class Table {
    static constexpr Total kLargest = Total{1} << 40;
    static constexpr int kDeepest = 200;
    const int64_t *next, *end;

    template <class Item>
    std::vector<Item> numbers(int size, int64_t least, int64_t most) {
        std::vector<Item> items(size);
        for (Item& item : items) item = number(least, most);
        return items;
    }
    int size() { return number(0, end - next); }
    void expect(int64_t wanted) { number(wanted, wanted); }

    std::map<std::pair<int, Masks>, SharedLayers> unrolled;  // By machine and domains.

public:
    int digits, variables, room = 1 << 24;
    std::vector<Machine> machines;
    std::vector<Partition> partitions;  // Those that must hold.

    Table(const int64_t* first, size_t words) : next(first), end(first + words) {
        digits = number(1, kMostDigits), variables = number(1, kMostVariables / 2);
    }

    bool done() const { return next == end; }
    int64_t number(int64_t least, int64_t most) {
        require(next != end && least <= *next && *next <= most);
        return *next++;
    }
    Kind kind() { return Kind(number(kOnly, kPartition)); }
    Mask mask() { return number(0, INT64_MAX) & below(digits); }
    Masks masks(int size) {
        expect(size);
        Masks items(size);
        for (Mask& item : items) item = mask();
        return items;
    }
    List cells() { return numbers<int>(size(), 0, variables - 1); }

    // The table's digits count from 1.
    Sum sum(const List& cells) {
        Sum sum;
        sum.variables.reserve(cells.size()), sum.weights.reserve(cells.size());
        Total ones = 0;
        expect(length(cells));
        for (int cell : cells) {
            const Total weight = number(-kLargest, kLargest);
            if (weight)
                sum.variables.push_back(cell), sum.weights.push_back(weight), ones += weight;
        }
        sum.totals =
            numbers<Total>(size(), -kLargest * kMostVariables * 64, kLargest * kMostVariables * 64);
        for (Total& total : sum.totals) total -= ones;
        std::sort(sum.totals.begin(), sum.totals.end());
        return sum;
    }

    // A machine is spelled out where it is first used, and after that has just its number.
    int machine() {
        const int which = number(0, length(machines));
        if (which < length(machines)) return which;
        Machine& machine = machines.emplace_back();
        const int states = number(1, end - next);
        for (int state = 0; state < states; ++state, machine.moves.end_row()) {
            for (int left = size(); left--;) {
                expect(2);
                machine.moves.items.push_back({mask(), int(number(0, states - 1))});
            }
        }
        machine.accepting.resize(states);
        for (int left = size(); left--;) machine.accepting[number(0, states - 1)] = true;
        return which;
    }

    // Clues of one kind mostly read the same domains, and then share their layers.
    SharedLayers layers(int which, const List& cells, const Masks& all_domains) {
        const auto [known, is_new] = unrolled.try_emplace({which, domains_of(cells, all_domains)});
        auto& [key, shared] = *known;
        if (is_new)
            shared = std::make_shared<Layers>(machines[which], key.second, room);
        else
            spend(room, shared->arcs.size());
        return shared;
    }

    std::vector<List> neighbours(int cells) {
        expect(cells);
        std::vector<List> lists(cells);
        for (List& list : lists) list = numbers<int>(size(), 0, cells - 1);
        return lists;
    }

    // The rest of a constraint, as filters that know nothing of any other.
    void add_filters(Kind kind, const List& cells, const Masks& domains,
                     std::vector<FilterPointer>& filters, int depth = 0) {
        const auto add = [&](auto* filter) { filters.emplace_back(filter); };
        const auto add_diagram = [&](const List& scope, const Machine& machine) {
            filters.push_back(diagram_filter(scope, machine, domains, room));
        };
        if (kind == kOnly) {
            require(cells.size() == 1);
            const Mask allowed = mask();
            add(new Only(cells[0], allowed));
        } else if (kind == kAllDifferent) {
            add(new Different(cells));
        } else if (kind == kSum) {
            filters.push_back(sum(cells).filter(domains));
        } else if (kind == kPair) {
            require(cells.size() == 2);
            add_diagram(cells, pair_machine(masks(digits)));
        } else if (kind == kAutomaton) {
            filters.push_back(diagram_filter(cells, layers(machine(), cells, domains)));
        } else if (kind == kAnyOf) {
            require(depth < kDeepest);
            std::vector<std::vector<FilterPointer>> options(size());
            for (auto& parts : options) {
                for (int left = size(); left--;) {
                    const Kind inner = this->kind();
                    add_filters(inner, this->cells(), domains, parts, depth + 1);
                }
            }
            add(new AnyOf(std::move(options)));
        } else if (kind == kConnected) {
            const auto links = neighbours(length(cells));
            const Mask members = mask();
            const bool apart = number(0, 1);
            const int size = number(0, apart ? 0 : INT32_MAX);
            add(new Connected(cells, links, members, apart, size));
        } else {
            const List labels(cells.begin(), cells.begin() + cells.size() / 2);
            const auto links = neighbours(length(labels));
            const int size = number(1, kMostDigits), regions = length(labels) / size;
            require(length(cells) == 2 * regions * size && 0 < regions && regions <= digits);
            Mask offered = 0;
            for (int at = length(labels); at < length(cells); ++at) offered |= domains[cells[at]];
            add_diagram(labels, numbering_machine(regions));
            for (int label = 0; label < regions; ++label) {
                add(new Connected(labels, links, bit(label), false, size));
            }
            if (!depth)
                partitions.push_back(
                    {labels, {cells.begin() + length(labels), cells.end()}, links, size});
            add(new DifferentPairs(cells, regions, count(offered) == size ? offered : 0));
        }
    }

private:
    // State 1 + d follows a first digit d.
    static Machine pair_machine(const Masks& allowed) {
        const int last = 1 + length(allowed);
        std::vector<Arc> firsts;
        for (int digit = 0; digit < length(allowed); ++digit)
            firsts.push_back({bit(digit), 1 + digit});
        Machine machine;
        machine.add_state(firsts, false);
        for (Mask partners : allowed) machine.add_state({{partners, last}}, false);
        machine.add_state({}, true);
        return machine;
    }

    // Each label first stands after all lower ones. The state is how many have stood.
    static Machine numbering_machine(int labels) {
        Machine machine;
        for (int seen = 0; seen < labels; ++seen)
            machine.add_state({{below(seen), seen}, {bit(seen), seen + 1}}, false);
        machine.add_state({{below(labels), labels}}, true);
        return machine;
    }
};

}  // namespace general
