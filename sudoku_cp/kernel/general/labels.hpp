// Further variables that say something of cells that all differ: which set of digits they hold, or
// which total. The search can branch on them, and nogoods can speak of them.
#pragma once

#include <map>

#include "family.hpp"
#include "network.hpp"
#include "sums.hpp"

namespace general {

inline Total total_of(Mask set) {
    Total total = 0;
    for (int digit : Bits{set}) total += digit;
    return total;
}

// The least and the greatest total of `size` of the digits.
inline std::pair<Total, Total> total_range(Mask digits, int size) {
    Total low = 0, high = 0;
    for (Mask up = digits, down = digits; size--; up &= up - 1, down ^= bit(highest(down))) {
        low += lowest(up), high += highest(down);
    }
    return {low, high};
}

// Calls `visit` with each set of `size` of the digits whose total lies from `least` to `most`,
// until it returns false.
template <class Visit>
bool each_set(Mask digits, int size, Total least, Total most, const Visit& visit, Mask set = 0) {
    if (size == 1) {
        for (int digit : Bits{digits}) {
            if (least <= digit && digit <= most && !visit(set | bit(digit))) return false;
        }
        return true;
    }
    for (int left = count(digits); left >= size; --left) {
        const int digit = lowest(digits);
        const auto [low, high] = total_range(digits, size);
        if (low > most || high < least) break;
        digits ^= bit(digit);
        if (!each_set(digits, size - 1, least - digit, most - digit, visit, set | bit(digit)))
            return false;
    }
    return true;
}

class Labels {
    static constexpr int kMostTried = 2000;
    Network& net;
    std::map<List, Masks> cages;  // The sets of digits that these cells may hold.

    // What each digit of a label says of the cells.
    struct Meanings {
        Masks required;
        std::vector<Family> families;  // If the digits fit.

        Meanings(int size, Mask digits) : required(size, digits), families(size) {}
        void allow(int digit, Mask set, int shift) {
            required[digit] &= set, families[digit] |= Family::of(set >> shift);
        }
    };
    std::map<std::pair<Mask, int>, Meanings> meanings_of_totals;  // By digits and number of cells.

    int add_label(const List& cells, Meanings meanings) {
        const Mask digits = net.offered(cells);
        const int label = net.add_label(length(meanings.required));
        if (Family::fits(digits)) {
            List scope(cells.size() + 1, label);
            std::copy(cells.begin(), cells.end(), scope.begin());
            net.filters.emplace_back(new Chain<LabelledSets>(
                std::move(scope), {length(cells), lowest(digits), std::move(meanings.families)}));
        }
        net.groups.push_back({cells, label, std::move(meanings.required), Family::fits(digits)});
        return label;
    }

public:
    struct PartTotal {
        int label;
        Total least;  // What the label's digit 0 stands for.
    };
    std::map<List, PartTotal> totals;

    explicit Labels(Network& network) : net(network) {}

    bool is_cage(const List& cells) const { return cages.count(cells); }

    // The cells hold a set that `holds`. Returns false, and notes nothing, if there are too many.
    template <class Holds>
    bool note_cage(List cells, Holds holds, Total least = 0, Total most = INT32_MAX) {
        std::sort(cells.begin(), cells.end());
        Masks sets;
        int tried = 0;
        const auto keep = [&](Mask set) {
            if (holds(set)) sets.push_back(set);
            return ++tried < kMostTried && length(sets) <= kMostDigits;
        };
        if (is_cage(cells)) {
            for (Mask set : cages[cells]) keep(set);
        } else if (!each_set(net.offered(cells), length(cells), least, most, keep)) {
            return false;
        }
        cages[std::move(cells)] = std::move(sets);
        return true;
    }

    void add_cages() {
        for (const auto& [cells, sets] : cages) {
            net.impossible |= sets.empty();
            // Two cells have their link, and a label would seldom tell more.
            if (sets.empty() || (cells.size() == 2 && sets.size() > 1)) continue;
            const Mask digits = net.offered(cells);
            Meanings meanings(length(sets), digits);
            for (int digit = 0; digit < length(sets); ++digit)
                meanings.allow(digit, sets[digit], lowest(digits));
            const int label = add_label(cells, std::move(meanings));
            if (net.groups.back().has_filter) continue;
            for (int cell : cells) net.add_pair(label, cell, sets.data());
        }
    }

    // Adds the total of these different cells to a sum: as one label, which all sums share.
    void add_part(Sum& sum, List cells, Total weight) {
        const Mask digits = net.offered(cells);
        if (cells.size() > 1 && Family::fits(digits) && count(digits) >= length(cells)) {
            std::sort(cells.begin(), cells.end());
            const auto [known, is_new] = totals.try_emplace(cells);
            if (is_new) known->second = add_total(cells);
            for (Total& total : sum.totals) total -= weight * known->second.least;
            cells = {known->second.label};
        }
        for (int variable : cells) sum.variables.push_back(variable), sum.weights.push_back(weight);
    }

private:
    PartTotal add_total(const List& cells) {
        const Mask digits = net.offered(cells);
        const auto [least, most] = total_range(digits, length(cells));
        const auto [known, is_new] =
            meanings_of_totals.try_emplace({digits, length(cells)}, most - least + 1, digits);
        Meanings& meanings = known->second;
        const auto allow = [&, least = least](Mask set) {
            return meanings.allow(total_of(set) - least, set, lowest(digits)), true;
        };
        if (is_new) each_set(digits, length(cells), least, most, allow);
        return {add_label(cells, meanings), least};
    }
};

}  // namespace general
