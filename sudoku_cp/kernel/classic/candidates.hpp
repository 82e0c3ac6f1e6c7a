// A 9x9 board as bitboards: one word for each digit in each band of three rows.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>
#include <vector>

// Row r of a band takes bits 10r to 10r+8. The spare bit above each row catches a carry, which
// lets one addition test all three rows.
//
//   bit            29 28 ...  20 | 19 18 ...  10 | 9  8 ...   0
//                  .  third row  | .  second row | .  first row
//   column            987654321  |    987654321  |    987654321
//   kFirstRow      0  000000000  | 0  000000000  | 0  111111111
//   kFirstColumn   0  000000001  | 0  000000001  | 0  000000001
//   kFirstBox      0  000000111  | 0  000000111  | 0  000000111
//   kWholeBand     0  111111111  | 0  111111111  | 0  111111111
//
// So a shift by 1 moves one column, by 3 one box and by 10 one row, and multiplying a row's pattern
// by kFirstColumn copies it to all three rows.
using Band = uint32_t;
constexpr Band kFirstRow = 0x1ff;
constexpr Band kFirstColumn = 1 | 1 << 10 | 1 << 20;
constexpr Band kFirstBox = 7 * kFirstColumn;
constexpr Band kWholeBand = kFirstRow * kFirstColumn;

// A digit per cell in reading order, 0 for a blank.
using Cells = std::array<uint8_t, 81>;

inline int lowest(uint32_t bits) { return __builtin_ctz(bits); }
inline int size_of(uint32_t bits) { return __builtin_popcount(bits); }
constexpr int band_of(int cell) { return cell / 27; }
constexpr Band bit_of(int cell) { return Band{1} << (cell % 27 + cell % 27 / 9); }

// The houses of the cell at a bit position, as far as they lie in one band.
constexpr Band row_at(int position) { return kFirstRow << position / 10 * 10; }
constexpr Band box_at(int position) { return kFirstBox << position % 10 / 3 * 3; }
constexpr Band column_at(int position) { return kFirstColumn << position % 10; }

inline constexpr struct PeerTable {
    Band in_band[29] = {};
    uint64_t in_two_bands[29] = {};  // For the other two bands, side by side.

    constexpr PeerTable() {
        for (int position = 0; position < 29; ++position) {
            in_band[position] = row_at(position) | box_at(position);
            in_two_bands[position] = column_at(position) | uint64_t{column_at(position)} << 32;
        }
    }
} kPeers;

// Word is a Band for one board, or a vector of them for one board per SIMD lane.
template <class Word>
struct Bitboards {
    Word can[9][3];  // Where each digit may still go.
    Word open[3];    // At least every cell with two or more candidates.
};

// One candidate: a digit from 0 to 8 in the cell at `bit` of a band.
struct Choice {
    int digit, band;
    Band bit;

    // Its row, column and box.
    std::array<int, 3> houses() const {
        const int position = lowest(bit), column = position % 10;
        return {3 * band + position / 10, column, 3 * band + column / 3};
    }
};

struct Candidates : Bitboards<Band> {
    static Candidates of(const Cells& cells) {
        // Word k of a band's `planes` has the cells whose digit has bit k.
        using Planes = Band __attribute__((vector_size(4 * sizeof(Band))));
        static constexpr Planes kBits[10] = {{0, 0, 0, 0}, {1, 0, 0, 0}, {0, 1, 0, 0}, {1, 1, 0, 0},
                                             {0, 0, 1, 0}, {1, 0, 1, 0}, {0, 1, 1, 0}, {1, 1, 1, 0},
                                             {0, 0, 0, 1}, {1, 0, 0, 1}};
        Candidates grid;
        for (int band = 0; band < 3; ++band) {
            Planes planes = {};
#pragma GCC unroll 27
            for (int cell = 0; cell < 27; ++cell)
                planes |= kBits[cells[27 * band + cell]] << lowest(bit_of(cell));
            const auto holding = [&](int digit) {
                Band places = kWholeBand;
                for (int k = 0; k < 4; ++k) places &= digit >> k & 1 ? planes[k] : ~planes[k];
                return places;
            };
            grid.open[band] = holding(0);
            for (int digit = 0; digit < 9; ++digit)
                grid.can[digit][band] = holding(digit + 1) | holding(0);
        }
        return grid;
    }

    // The digits of a solved grid, in which each word has one bit in each row.
    Cells digits() const {
        Cells cells;
        for (int band = 0; band < 3; ++band)
            for (int digit = 0; digit < 9; ++digit)
                for (int row = 0; row < 3; ++row)
                    cells[27 * band + 9 * row + lowest(can[digit][band] >> 10 * row)] = digit + 1;
        return cells;
    }

    int open_candidates(Choice (&choices)[729]) const {
        int count = 0;
        for (int digit = 0; digit < 9; ++digit)
            for (int band = 0; band < 3; ++band)
                for (Band cells = can[digit][band] & open[band]; cells; cells &= cells - 1)
                    choices[count++] = {digit, band, cells & -cells};
        return count;
    }

    void clear(int cell) {
        for (auto& digit : can) digit[band_of(cell)] |= bit_of(cell);
        open[band_of(cell)] |= bit_of(cell);
    }

    bool is_open(Choice choice) const {
        return can[choice.digit][choice.band] & open[choice.band] & choice.bit;
    }

    void forbid(Choice choice) { can[choice.digit][choice.band] &= ~choice.bit; }

    void place(Choice choice) {
        for (auto& digit : can) digit[choice.band] &= ~choice.bit;
        can[choice.digit][choice.band] |= choice.bit;
        open[choice.band] &= ~choice.bit;
    }
};

// SplitMix64 (Steele, Lea and Flood): the same numbers on every machine.
class Random {
public:
    explicit Random(uint64_t seed) : state_(seed) {}

    uint64_t next() {
        uint64_t z = state_ += 0x9e3779b97f4a7c15;
        z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9;
        z = (z ^ z >> 27) * 0x94d049bb133111eb;
        return z ^ z >> 31;
    }

    size_t below(size_t bound) { return (next() >> 32) * bound >> 32; }

    int bit_in(uint32_t bits) {
        for (size_t skip = below(size_of(bits)); skip; --skip) bits &= bits - 1;
        return lowest(bits);
    }

    template <class List>
    void shuffle(List& list) {
        for (size_t left = list.size(); left > 1; --left)
            std::swap(list[left - 1], list[below(left)]);
    }

private:
    uint64_t state_;
};
