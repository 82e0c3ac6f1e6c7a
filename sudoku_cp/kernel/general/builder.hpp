// Chooses how each constraint is filtered, knowing which cells differ.
#pragma once

#include <numeric>

#include "leftovers.hpp"
#include "table.hpp"

namespace general {

class Builder {
    static constexpr int kMostTried = 100;  // First cells for the largest part of a sum.
    static constexpr int kMostUntied = 2;   // Cells of a house that no part has.
    // Cells of the shortest sum in which a part of two cells repays a label: as a rule, and for a
    // puzzle's own sums in a thorough search.
    static constexpr int kFewestWithPairs = 7, kFewestIfThorough = 3;
    static constexpr int kMostFamilyArcs = 5000;

    Table table;
    bool thorough;
    Network net{table.masks(table.variables)};
    Labels labels{net};
    std::vector<List> all_different;
    std::vector<Sum> sums;
    std::vector<std::pair<List, int>> automata;

public:
    // With `thorough`, each step of the search takes longer, but it needs fewer.
    Builder(Table given, bool is_thorough) : table(std::move(given)), thorough(is_thorough) {}

    Network build() && {
        if (net.impossible) return std::move(net);
        while (!table.done()) read_constraint();
        for (const Sum& sum : sums) add_sum(sum, thorough ? kFewestIfThorough : kFewestWithPairs);
        if (thorough) {
            for (const Sum& sum : Leftovers(net, all_different, sums).all())
                add_sum(sum, kFewestWithPairs);
        }
        for (const List& cells : all_different) add_all_different(cells);
        labels.add_cages();
        for (const auto& [cells, machine] : automata) add_automaton(cells, machine);
        for (const Partition& partition : table.partitions) {
            if (!thorough) break;
            Regions regions(net, partition);
            for (const auto& [cells, which] : automata)
                regions.add_view(cells, table.machines[which], table.room);
            regions.finish();
        }
        net.sort_filters();
        return std::move(net);
    }

private:
    void read_constraint() {
        const Kind kind = table.kind();
        List cells = table.cells();
        if (kind == kAllDifferent) {
            net.set_apart(cells);
            std::sort(cells.begin(), cells.end());
            if (cells.size() > 2) all_different.push_back(std::move(cells));
        } else if (kind == kSum) {
            sums.push_back(table.sum(cells));
        } else if (kind == kPair && cells.size() == 2 && cells[0] != cells[1]) {
            net.add_pair(cells[0], cells[1], table.masks(table.digits).data());
        } else if (kind == kAutomaton) {
            automata.emplace_back(cells, table.machine());
        } else {
            table.add_filters(kind, cells, net.domains, net.filters);
        }
    }

    void add_sum(const Sum& sum, int fewest_with_pairs) {
        const List& cells = sum.variables;
        const bool is_pair = cells.size() == 2 && cells[0] != cells[1];
        if (is_pair) net.add_pair(cells[0], cells[1], sum.as_pair(table.digits).data());
        const auto parts = split(sum);
        if (parts.size() == 1 && cells.size() > 1 && !sum.totals.empty()) {
            const Total weight = sum.weights[0];
            const Total a = sum.totals.front() / weight, b = sum.totals.back() / weight;
            const auto holds = [&](Mask set) { return sum.allows(weight * total_of(set)); };
            const bool noted = labels.note_cage(cells, holds, std::min(a, b), std::max(a, b));
            if (noted && Family::fits(net.offered(cells))) return;
        }
        if (is_pair) return;
        Sum outer{{}, {}, sum.totals};
        for (const auto& [members, weight] : parts) {
            if (members.size() == 2 && length(cells) < fewest_with_pairs) {
                for (int cell : members) labels.add_part(outer, {cell}, weight);
            } else {
                labels.add_part(outer, members, weight);
            }
        }
        net.filters.push_back(outer.filter(net.domains));
    }

    // Into parts whose cells differ and have one weight, the largest first.
    std::vector<std::pair<List, Total>> split(const Sum& sum) const {
        std::vector<std::pair<List, Total>> parts;
        List rest(sum.variables.size()), best, places, cells;
        std::iota(rest.begin(), rest.end(), 0);
        for (; !rest.empty(); best.clear()) {
            parts.emplace_back();
            for (int first = 0; first < std::min(length(rest), 1 + kMostTried * kMostTried /
                                                                       length(sum.variables));
                 ++first) {
                const Total weight = sum.weights[rest[first]];
                places.clear(), cells.clear();
                for (int step = first; step < first + length(rest); ++step) {
                    const int at = rest[step < length(rest) ? step : step - length(rest)];
                    if (sum.weights[at] == weight &&
                        net.differs_from_all(sum.variables[at], cells)) {
                        places.push_back(at), cells.push_back(sum.variables[at]);
                    }
                }
                if (places.size() > best.size()) best = places, parts.back() = {cells, weight};
                if (best.size() == rest.size()) break;
            }
            for (int at : best) rest.erase(std::find(rest.begin(), rest.end(), at));
        }
        return parts;
    }

    void add_all_different(const List& cells) {
        const Mask digits = net.offered(cells);
        const int spare = count(digits) - length(cells);
        net.impossible |= spare < 0;
        if (spare < 0) return;
        if (spare == 0) {
            net.groups.push_back({cells, net.add_label(1), {digits}, false});
            if (thorough && Family::fits(digits)) tie_totals(cells, total_of(digits));
        } else if (!note_related(cells) && !labels.is_cage(cells) && cells.size() > 3) {
            if (spare <= 2 && labels.note_cage(cells, [](Mask) { return true; })) return;
            net.filters.emplace_back(new Different(cells));
        }
    }

    // Where each two of the cells are linked, as on a renban line, few sets may be left.
    bool note_related(const List& cells) {
        Mask together[kMostDigits] = {};
        int links = 0;
        for (int cell : cells) {
            for (Link link : net.links[cell]) {
                if (!std::binary_search(cells.begin(), cells.end(), link.other)) continue;
                for (int digit : Bits{net.domains[cell]})
                    together[digit] |= net.allowed(link)[digit];
                ++links;
            }
        }
        const auto holds = [&](Mask set) {
            Mask common = set;
            for (int digit : Bits{set}) common &= together[digit] | bit(digit);
            return common == set;
        };
        return links == length(cells) * (length(cells) - 1) && labels.note_cage(cells, holds);
    }

    // The totals of parts that nearly fill a house add up, with the rest, to that of the house.
    void tie_totals(const List& house, Total total) {
        const auto includes = [](const List& whole, const List& part) {
            return std::includes(whole.begin(), whole.end(), part.begin(), part.end());
        };
        std::vector<List> inside, tied;
        for (const auto& [cells, label] : labels.totals) {
            if (includes(house, cells) && length(inside) < kMostTried) inside.push_back(cells);
        }
        std::stable_sort(inside.begin(), inside.end(),
                         [](auto& a, auto& b) { return a.size() > b.size(); });
        for (int first = 0; first < length(inside); ++first) {
            List rest = house;
            Sum sum{{}, {}, {total}};
            for (int step = 0; step < length(inside); ++step) {
                const List& part = inside[(first + step) % inside.size()];
                if (!includes(rest, part)) continue;
                for (int cell : part) rest.erase(std::find(rest.begin(), rest.end(), cell));
                labels.add_part(sum, part, 1);
            }
            if (length(rest) > kMostUntied || std::count(tied.begin(), tied.end(), rest)) continue;
            tied.push_back(rest), labels.add_part(sum, rest, 1);
            net.filters.push_back(sum.filter(net.domains));
        }
    }

    void add_automaton(const List& cells, int machine) {
        SharedLayers layers = table.layers(machine, cells, net.domains);
        const Mask digits = net.offered(cells);
        const bool exact = thorough && 2 < length(cells) && length(cells) <= Family::kDigits &&
                           Family::fits(digits) && length(layers->arcs.items) <= kMostFamilyArcs &&
                           net.all_differ(cells);
        if (exact) {
            net.filters.emplace_back(
                new Diagram(cells, std::move(layers), DifferentDigits{lowest(digits)}));
        } else {
            net.filters.push_back(diagram_filter(cells, std::move(layers)));
        }
    }
};

}  // namespace general
