// Filters for the flags that say whether two cells lie in one unknown region.
#pragma once

#include <numeric>

#include "filter.hpp"

namespace general {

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

}  // namespace general
