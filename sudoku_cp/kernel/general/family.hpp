// Exact reasoning about up to nine different digits, on all their subsets at once.
#pragma once

#include <array>

#include "filter.hpp"

namespace general {

// Sets of the digits 0 to 8, all of one size. Bit s stands for the set whose digits 0 to 7 are the
// bits of s; the size tells whether it has 8 too. So adding a digit to every set is one shift:
//
//   s =  7 | 6 | 5 4 3 2 1 0      7: which half;  6: which word of it;  the rest: which bit
struct Family {
    using Half = uint64_t __attribute__((vector_size(16)));
    static constexpr int kDigits = 9;
    Half low{}, high{};

    static bool fits(Mask digits) { return highest(digits) - lowest(digits) < kDigits; }
    static Family of(Mask set) {
        uint64_t words[4] = {};
        words[set >> 6 & 3] = bit(set & 63);
        return {Half{words[0], words[1]}, Half{words[2], words[3]}};
    }
    // Each of the digits as a set of its own, and the reverse.
    static Family singles(Mask digits) {
        return {Half{kSingles[digits & 63] | digits >> 8, digits >> 6 & 1},
                Half{digits >> 7 & 1, 0}};
    }
    Mask single_digits() const {
        Mask digits = (low[1] & 1) << 6 | (high[0] & 1) << 7 | (low[0] & 1) << 8;
        for (int digit = 0; digit < 6; ++digit) digits |= (low[0] >> (1 << digit) & 1) << digit;
        return digits;
    }

    Family operator&(Family other) const { return {low & other.low, high & other.high}; }
    void operator|=(Family other) { low |= other.low, high |= other.high; }
    explicit operator bool() const { return (low | high)[0] | (low | high)[1]; }

    // The sets that lack the digit, now with it. `size` is theirs before.
    Family with(int digit, int size) const {
        if (digit < 6) {
            return {(low & kLacking[digit]) << (1 << digit), (high & kLacking[digit])
                                                                 << (1 << digit)};
        }
        if (digit == 6) return {Half{0, low[0]}, Half{0, high[0]}};
        return digit == 7 ? Family{Half{}, low} : *this & lacking_eight(size);
    }

    // The sets that have the digit, now without it. `size` is theirs after.
    Family without(int digit, int size) const {
        if (digit < 6) {
            return {low >> (1 << digit) & kLacking[digit], high >> (1 << digit) & kLacking[digit]};
        }
        if (digit == 6) return {Half{low[1], 0}, Half{high[1], 0}};
        return digit == 7 ? Family{high, Half{}} : *this & lacking_eight(size);
    }

private:
    static constexpr uint64_t kLacking[] = {0x5555555555555555, 0x3333333333333333,
                                            0x0f0f0f0f0f0f0f0f, 0x00ff00ff00ff00ff,
                                            0x0000ffff0000ffff, 0x00000000ffffffff};
    static constexpr auto kSingles = [] {
        std::array<uint64_t, 64> words{};
        for (int digits = 0; digits < 64; ++digits) {
            for (int digit = 0; digit < 6; ++digit)
                words[digits] |= Mask(digits >> digit & 1) << (1 << digit);
        }
        return words;
    }();
    static constexpr auto kBySize = [] {
        std::array<std::array<uint64_t, 4>, kDigits + 1> words{};
        for (int set = 0; set < 256; ++set) words[count(set)][set >> 6] |= bit(set & 63);
        return words;
    }();

    static Family lacking_eight(int size) {
        const auto& words = kBySize[size];
        return {Half{words[0], words[1]}, Half{words[2], words[3]}};
    }
};

// Cells with different digits, then a label: the cells' set is one of that label's family. The
// label of a cage is its set of digits, and that of a part of a longer sum is its total.
struct LabelledSets {
    int cells, shift;  // The family's digit 0 is the cells' digit `shift`.
    std::vector<Family> families;
    Family start = Family::of(0), goal = {~Family::Half{}, ~Family::Half{}};

    int cost() const { return 3 * (cells + 1); }
    bool is_sure(int, Family) const { return false; }

    Family any_of(Mask labels) const {
        Family sets;
        for (int label : Bits{labels}) sets |= families[label];
        return sets;
    }

    // Without branches, since no processor can guess a domain.
    template <class Step>
    void each_digit(Mask digits, Step step) const {
#pragma GCC unroll 9
        for (int digit = 0; digit < Family::kDigits; ++digit) {
            const Family::Half chosen = Family::Half{} - (digits >> shift >> digit & 1);
            step(digit, Family{chosen, chosen});
        }
    }

    Family advance(int at, Family before, Mask digits) const {
        if (at == cells) return before & any_of(digits);
        if (at == 0) return Family::singles(digits >> shift);
        if (is_fixed(digits)) return before.with(lowest(digits) - shift, at);
        Family after;
        each_digit(digits, [&](int digit, Family on) { after |= before.with(digit, at) & on; });
        return after;
    }

    Family retreat(int at, Family after, Mask digits) const {
        if (at == cells) return after & any_of(digits);
        if (is_fixed(digits)) return after.without(lowest(digits) - shift, at);
        Family before;
        each_digit(digits, [&](int digit, Family on) { before |= after.without(digit, at) & on; });
        return before;
    }

    Family retreat(int at, Family before, Family after, Mask& digits) const {
        if (at == 0) return digits &= after.single_digits() << shift, before;
        Mask links = 0;
        Family used;
        const auto link = [&](int digit, Family sets) {
            used |= sets;
            links |= Mask{bool(sets)} << digit;
        };
        if (at == cells) {
            for (int label : Bits{digits}) link(label, before & after & families[label]);
        } else if (is_fixed(digits)) {
            link(lowest(digits), before & after.without(lowest(digits) - shift, at));
        } else {
            each_digit(digits, [&](int digit, Family on) {
                link(digit, before & after.without(digit, at) & on);
            });
            links <<= shift;
        }
        digits = links;
        return used;
    }
};

}  // namespace general
