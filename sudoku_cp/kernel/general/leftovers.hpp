// The rule of 45: the total of some houses, less that of their cages, is the sum of a few cells.
#pragma once

#include <set>
#include <tuple>

#include "labels.hpp"
#include "rows.hpp"

namespace general {

class Leftovers {
    static constexpr int kMostOnOneSide = 6;  // Of the area's edge, unless they all differ.
    static constexpr int kMostOnBothSides = 5;

    const Network& net;
    std::vector<const List*> houses;
    std::vector<const Sum*> cages;  // The largest first.
    std::set<std::tuple<List, Totals, Totals>> known;
    std::vector<Sum> found;
    int64_t room = 50'000'000;  // Cells that may yet be looked at.

    // A sum that holds. A cell of the area has weight 1, less 1 if a cage has been taken from it.
    struct Rest {
        std::vector<int8_t> weights;
        Total total = 0;
        int cells = 0;  // With a weight.

        void take(const Sum& cage) {
            for (int cell : cage.variables) cells += weights[cell]-- ? -1 : 1;
            total -= cage.totals[0];
        }
    };
    Rest area, inner, outer;
    std::vector<std::pair<const Sum*, bool>> crossing;  // With whether most of it lies inside.

public:
    Leftovers(const Network& network, const std::vector<List>& all_different,
              const std::vector<Sum>& sums)
        : net(network) {
        for (const List& cells : all_different) {
            if (count(net.offered(cells)) == length(cells)) houses.push_back(&cells);
        }
        for (const Sum& sum : sums) {
            const bool plain =
                std::count(sum.weights.begin(), sum.weights.end(), 1) == length(sum.weights);
            if (plain && sum.totals.size() == 1 && !repeats_any(sum.variables))
                cages.push_back(&sum), is_new(sum);
        }
        std::stable_sort(cages.begin(), cages.end(),
                         [](auto a, auto b) { return a->variables.size() > b->variables.size(); });
    }

    // The areas are runs of houses in the model's order, and two houses that share a cage.
    std::vector<Sum> all() && {
        for (int first = 0; !cages.empty() && first < length(houses) && room > 0; ++first) {
            begin_area(first), subtract_cages();
            std::vector<char> is_near(net.cells);
            for (auto [cage, mostly] : crossing) {
                for (int cell : cage->variables) is_near[cell] = true;
            }
            for (int next = first + 1; next < length(houses) && extend_area(next); ++next)
                subtract_cages();
            for (int other = first + 2; other < length(houses) && room > 0; ++other) {
                const List& cells = *houses[other];
                room -= length(cells);
                if (std::none_of(cells.begin(), cells.end(),
                                 [&](int cell) { return is_near[cell]; }))
                    continue;
                if (begin_area(first); extend_area(other)) subtract_cages();
            }
        }
        return std::move(found);
    }

private:
    void begin_area(int house) {
        area.weights.assign(net.cells, 0), area.total = area.cells = 0;
        extend_area(house);
    }

    // False if the house overlaps the area.
    bool extend_area(int house) {
        const List& cells = *houses[house];
        if (std::any_of(cells.begin(), cells.end(), [&](int cell) { return area.weights[cell]; }))
            return false;
        for (int cell : cells) area.weights[cell] = 1;
        area.cells += length(cells), area.total += total_of(net.offered(cells));
        return true;
    }

    // Those inside; then also those that cross the edge; and instead those that are mostly in.
    void subtract_cages() {
        inner = area, crossing.clear(), room -= net.cells;
        for (const Sum* cage : cages) {
            const int size = length(cage->variables);
            int shared = 0;
            for (int cell : cage->variables) shared += inner.weights[cell];
            if (shared == size) inner.take(*cage);
            if (0 < shared && shared < size) crossing.emplace_back(cage, 2 * shared > size);
            room -= size;
        }
        if (inner.cells < area.cells) keep_if_short(inner);
        for (bool all : {true, false}) {
            outer = inner;
            const auto is_covered = [&](int cell) {
                return outer.weights[cell] != area.weights[cell];
            };
            for (auto [cage, mostly] : crossing) {
                const List& cells = cage->variables;
                if ((all || mostly) && std::none_of(cells.begin(), cells.end(), is_covered))
                    outer.take(*cage);
            }
            if (outer.weights != inner.weights) keep_if_short(outer);
        }
    }

    void keep_if_short(const Rest& rest) {
        if (rest.cells > std::max(kMostOnOneSide, length(*houses[0]) - 1)) return;
        Sum sum{{}, {}, {rest.total}};
        sum.variables.reserve(rest.cells), sum.weights.reserve(rest.cells);
        int sign = 0, balance = 0;  // The first weight becomes 1.
        for (int cell = 0; cell < net.cells; ++cell) {
            if (!rest.weights[cell]) continue;
            if (!sign) sign = rest.weights[cell], sum.totals[0] *= sign;
            sum.variables.push_back(cell), sum.weights.push_back(sign * rest.weights[cell]);
            balance += sum.weights.back();
        }
        const bool is_short = balance < rest.cells
                                  ? rest.cells <= kMostOnBothSides
                                  : rest.cells <= kMostOnOneSide || net.all_differ(sum.variables);
        // With no cells, it tells of a mistyped sum or of nothing.
        if (is_short && (rest.cells || rest.total) && is_new(sum)) found.push_back(std::move(sum));
    }

    bool is_new(const Sum& sum) {
        List cells = sum.variables;
        std::sort(cells.begin(), cells.end());
        return known.emplace(std::move(cells), sum.weights, sum.totals).second;
    }
};

}  // namespace general
