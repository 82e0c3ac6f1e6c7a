// Unknown regions. Their numbers are known only late, so the search also gets a flag for each two
// cells that matter, which says whether they lie in one region.
#pragma once

#include <map>
#include <numeric>

#include "diagram.hpp"
#include "network.hpp"

namespace general {

struct Partition {
    List labels, members;  // Each cell's region by number, and its digit.
    std::vector<List> neighbours;
    int size;
};

constexpr Mask kApart = 1, kTogether = 2;

// Two numbers, then their flag.
class SameNumber : public Filter {
public:
    explicit SameNumber(List variables) { scope = std::move(variables); }

    bool narrow(Mask* domains) override {
        Mask &a = domains[0], &b = domains[1], &flag = domains[2];
        flag &= !(a & b) ? kApart : is_fixed(a | b) ? kTogether : flag;
        if (flag == kTogether) a = b &= a;
        if (flag == kApart && is_fixed(a)) b &= ~a;
        if (flag == kApart && is_fixed(b)) a &= ~b;
        return flag;
    }

    void widen(Mask* domains, const Mask* widest, int) override {
        if (domains[2] != kTogether) return;
        widen_except(domains[0], widest[0], domains[1]);
        widen_except(domains[1], widest[1], domains[0]);
    }
};

// The cells' digits, then the flags. Cells that are known to be together form a piece, which has
// at most `size` cells and repeats no digit. Walls shut in a whole number of regions.
class Pieces : public Filter {
public:
    struct Flag {
        int a, b;
        bool touch;
    };

private:
    struct Piece {
        int cells, exits, exit;  // `exit` is one of the open flags across its edge.
        Mask taken;
    };
    std::vector<Flag> flags;
    int cells, size;
    List piece_of, area_of, area_cells, joining;
    std::vector<Piece> pieces;
    std::vector<std::pair<int, int>> walls;  // Between pieces.

    static int find(List& parent, int cell) {
        while (parent[cell] != cell) cell = parent[cell] = parent[parent[cell]];
        return cell;
    }

    // The smallest reason why the domains fail, if they do: a piece, with perhaps a flag inside it
    // or a cell that has only digits left which others have; or else an area.
    struct Fault {
        int piece = -1, flag = -1, cell = -1, area = -1;
    };

    Fault survey(const Mask* domains) {
        const Mask* states = domains + cells;
        std::iota(piece_of.begin(), piece_of.end(), 0), area_of = piece_of;
        joining.clear(), walls.clear();
        for (int at = 0; at < length(flags); ++at) {
            const auto [a, b, touch] = flags[at];
            if (touch && states[at] != kApart) area_of[find(area_of, a)] = find(area_of, b);
            if (states[at] != kTogether || find(piece_of, a) == find(piece_of, b)) continue;
            piece_of[find(piece_of, a)] = find(piece_of, b), joining.push_back(at);
        }
        pieces.assign(cells, {}), area_cells.assign(cells, 0);
        for (int cell = 0; cell < cells; ++cell) {
            piece_of[cell] = find(piece_of, cell),
            ++area_cells[area_of[cell] = find(area_of, cell)];
        }
        for (int at = 0; at < length(flags); ++at) {
            const int a = piece_of[flags[at].a], b = piece_of[flags[at].b];
            if (states[at] == kApart) {
                if (a == b) return {a, at};
                walls.push_back(std::minmax(a, b));
            } else if (a != b && flags[at].touch) {
                for (int each : {a, b}) ++pieces[each].exits, pieces[each].exit = at;
            }
        }
        for (bool fixed : {true, false}) {
            for (int cell = 0; cell < cells; ++cell) {
                if (is_fixed(domains[cell]) != fixed) continue;
                Piece& piece = pieces[piece_of[cell]];
                if (!(domains[cell] & ~piece.taken)) return {piece_of[cell], -1, cell};
                if (++piece.cells > size) return {piece_of[cell]};
                if (fixed) piece.taken |= domains[cell];
            }
        }
        int area = -1;
        for (int each = 0; each < cells; ++each) {
            if (area_cells[each] % size && (area < 0 || area_cells[each] < area_cells[area]))
                area = each;
        }
        return {-1, -1, -1, area};
    }

public:
    Pieces(List variables, std::vector<Flag> all, int region_size)
        : flags(std::move(all)),
          cells(length(variables) - length(flags)),
          size(region_size),
          piece_of(cells) {
        scope = std::move(variables), cost = length(scope) / 2;
    }

    bool narrow(Mask* domains) override {
        if (const Fault fault = survey(domains); fault.piece >= 0 || fault.area >= 0) return false;
        Mask* states = domains + cells;
        std::sort(walls.begin(), walls.end());
        for (int at = 0; at < length(flags); ++at) {
            if (is_fixed(states[at])) continue;
            const int a = piece_of[flags[at].a], b = piece_of[flags[at].b];
            const auto must_leave = [&](Piece own) {
                return own.cells < size && own.exits == 1 && own.exit == at;
            };
            if (a == b || must_leave(pieces[a]) || must_leave(pieces[b])) {
                states[at] = kTogether;
            } else if (pieces[a].cells + pieces[b].cells > size ||
                       pieces[a].taken & pieces[b].taken ||
                       std::binary_search(walls.begin(), walls.end(),
                                          std::pair<int, int>(std::minmax(a, b)))) {
                states[at] = kApart;
            }
        }
        for (int cell = 0; cell < cells; ++cell) {
            if (!is_fixed(domains[cell])) domains[cell] &= ~pieces[piece_of[cell]].taken;
        }
        return true;
    }

    void widen(Mask* domains, const Mask* widest, int) override {
        const auto [piece, flag, cell, area] = survey(domains);
        if (piece < 0 && area < 0) return;
        const Mask wanted = cell < 0 ? 0 : domains[cell];
        for (int each = 0; each < cells; ++each) {
            const bool took =
                piece_of[each] == piece && is_fixed(domains[each]) && domains[each] & wanted;
            if (!took && each != cell) domains[each] = widest[each];
        }
        for (int at = 0; at < length(flags); ++at) {
            const auto [a, b, touch] = flags[at];
            const bool shuts = touch && (area_of[a] == area) != (area_of[b] == area);
            const bool joins =
                piece_of[a] == piece && std::binary_search(joining.begin(), joining.end(), at);
            if (!shuts && !joins && at != flag) domains[cells + at] = widest[cells + at];
        }
    }
};

class Regions {
    static constexpr int kMostStates = 200;
    Network& net;
    const Partition& partition;
    List place, variables;  // Of each region's number in the partition; of the filter.
    std::vector<Pieces::Flag> flags;
    std::map<std::pair<int, int>, int> known;

    int flag(int a, int b, bool touch) {
        int& variable = known[std::minmax(a, b)];
        if (!variable) {
            variables.push_back(variable = net.add_label(2)), flags.push_back({a, b, touch});
            net.filters.emplace_back(
                new SameNumber({partition.labels[a], partition.labels[b], variable}));
        }
        return variable;
    }

public:
    Regions(Network& network, const Partition& given)
        : net(network), partition(given), place(net.cells, -1), variables(given.members) {
        for (int at = 0; at < length(partition.labels); ++at) {
            place[partition.labels[at]] = at;
            for (int other : partition.neighbours[at]) flag(at, other, true);
        }
    }

    // Adds what the machine says if it only learns whether each region's number equals the first.
    // It has a copy for each first number, but copies that behave alike become one.
    void add_view(const List& cells, const Machine& machine, int& room) {
        const auto is_number = [&](int cell) { return place[cell] >= 0; };
        const auto first = std::find_if(cells.begin(), cells.end(), is_number);
        if (std::count_if(cells.begin(), cells.end(), is_number) < 2) return;
        if (length(machine.moves) > kMostStates ||
            std::count(cells.begin(), cells.end(), *first) > 1)
            return;
        List scope;
        for (int cell : cells) {
            scope.push_back(cell == *first    ? net.add_label(1)
                            : is_number(cell) ? flag(place[*first], place[cell], false)
                                              : cell);
        }
        const int states = length(machine.moves), numbers = highest(net.domains[*first]) + 1;
        // Calls `visit(digits read, next state)`. A state is the machine's in one of the copies.
        const auto each_arc = [&](int at, int state, auto visit) {
            const int own = state / states;
            for (const auto [digits, target] : machine.moves[state % states]) {
                if (cells[at] == *first) {
                    for (int number : Bits{digits & below(numbers)})
                        visit(1, number * states + target);
                } else if (is_number(cells[at])) {
                    visit((has(digits, own) ? kTogether : 0) | (digits & ~bit(own) ? kApart : 0),
                          own * states + target);
                } else {
                    visit(digits, own * states + target);
                }
            }
        };
        std::vector<List> reached{{0}};
        List later(states * numbers, -1), now = later;
        for (int at = 0; at < length(cells); ++at) {
            reached.emplace_back();
            for (int state : reached[at]) {
                each_arc(at, state, [&](Mask, int next) {
                    if (std::exchange(now[next], at) != at) reached[at + 1].push_back(next);
                });
            }
        }
        // Built backwards. State 0 accepts and 1 does not.
        Machine view;
        view.end_state(true), view.end_state(false);
        for (int state : reached.back()) later[state] = machine.accepting[state % states] ? 0 : 1;
        for (int at = length(cells); at--; std::swap(now, later)) {
            std::map<std::map<int, Mask>, int> alike{{{}, 1}};
            for (int state : reached[at]) {
                std::map<int, Mask> arcs;
                each_arc(at, state, [&](Mask digits, int next) {
                    if (later[next] != 1) arcs[later[next]] |= digits;
                });
                const auto [found, is_new] = alike.try_emplace(std::move(arcs), length(view.moves));
                now[state] = found->second;
                if (!is_new) continue;
                for (const auto [target, digits] : found->first)
                    view.moves.items.push_back({digits, target});
                view.end_state(false);
            }
        }
        view.start = later[0];
        net.filters.push_back(diagram_filter(scope, view, net.domains, room));
    }

    void finish() { net.filters.emplace_back(new Pieces(variables, flags, partition.size)); }
};

}  // namespace general
