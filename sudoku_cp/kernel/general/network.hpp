// A model as the search uses it. Its first variables are the model's cells. The rest are labels,
// which the cells determine, so they add no solutions.
#pragma once

#include <array>
#include <new>

#include "filter.hpp"

namespace general {

// With digit d in the variable that owns this link, `other` takes a digit of allowed(link)[d].
struct Link {
    int other, table;
};

// Cells with different digits, of which some must be there: a house, or a cage.
struct Group {
    List cells;
    int label;
    Masks required;   // For each digit of the label.
    bool has_filter;  // Which finds the hidden singles too.
};

class Network {
    Masks peer_bits, tables;

    // Two constraints on the same two variables share a link, which is stronger than both.
    int table_between(int from, int to) {
        for (Link each : links[from]) {
            if (each.other == to) return each.table;
        }
        if (links[from].empty()) links[from].reserve(4);
        links[from].push_back({to, length(tables)});
        tables.resize(tables.size() + highest(domains[from]) + 1, kAnyDigit);
        return links[from].back().table;
    }

public:
    Masks domains;
    int cells, words;  // A set of cells takes so many words.
    bool impossible;
    std::vector<std::vector<Link>> links;
    std::vector<Group> groups;
    std::vector<FilterPointer> filters;  // The cheapest first.

    explicit Network(Masks candidates)
        : domains(std::move(candidates)),
          cells(length(domains)),
          words((cells + 63) / 64),
          impossible(std::count(domains.begin(), domains.end(), 0)),
          links(cells) {
        peer_bits.resize(cells * words);
    }

    const Mask* allowed(Link link) const { return &tables[link.table]; }
    const Mask* peer_set(int cell) const { return &peer_bits[cell * words]; }

    bool differ(int a, int b) const {
        return a < cells && b < cells && peer_set(a)[word_of(b)] & bit_of(b);
    }

    bool differs_from_all(int cell, const List& others) const {
        return std::all_of(others.begin(), others.end(),
                           [&](int each) { return differ(cell, each); });
    }

    bool all_differ(const List& variables) const {
        for (int at = 0; at < length(variables); ++at) {
            for (int before = 0; before < at; ++before) {
                if (!differ(variables[before], variables[at])) return false;
            }
        }
        return true;
    }

    Mask offered(const List& variables) const {
        Mask digits = 0;
        for (int variable : variables) digits |= domains[variable];
        return digits;
    }

    int add_label(int size) {
        if (length(domains) == kMostVariables) throw std::bad_alloc();
        domains.push_back(below(size)), links.emplace_back();
        return length(domains) - 1;
    }

    template <class Cells>
    void set_apart(const Cells& different) {
        for (int word = 0; word < words; ++word) {
            Mask all = 0;
            const auto own = [&](int cell) { return only_if(word_of(cell) == word, bit_of(cell)); };
            for (int cell : different) impossible |= (all & own(cell)) != 0, all |= own(cell);
            if (!all) continue;
            for (int cell : different) peer_bits[cell * words + word] |= all ^ own(cell);
        }
    }

    void add_pair(int a, int b, const Mask* allowed) {
        const int there = table_between(a, b), here = table_between(b, a);
        Mask back[kMostDigits] = {}, same = 0;
        for (int digit : Bits{domains[a]}) {
            const Mask partners = tables[there + digit] &=
                allowed[digit] & ~(Mask{differ(a, b)} << digit);
            same |= partners & bit(digit);
            for (int other : Bits{partners & domains[b]}) back[other] |= bit(digit);
        }
        for (int digit : Bits{domains[b]}) tables[here + digit] &= back[digit];
        if (a < cells && b < cells && !same) set_apart(std::array{a, b});
    }

    void sort_filters() {
        std::stable_sort(filters.begin(), filters.end(),
                         [](auto& a, auto& b) { return a->cost < b->cost; });
    }
};

}  // namespace general
