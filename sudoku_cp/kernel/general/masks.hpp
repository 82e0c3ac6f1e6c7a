// A variable's domain is a mask. Here digits count from 0, so bit d stands for digit d.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include <vector>

namespace general {

using Mask = uint64_t;
using Masks = std::vector<Mask>;
using List = std::vector<int>;

constexpr int kMostDigits = 49;
constexpr int kMostVariables = 1 << (64 - kMostDigits);

constexpr Mask bit(int digit) { return Mask{1} << digit; }
constexpr Mask below(int digit) { return bit(digit) - 1; }
constexpr Mask kAnyDigit = below(kMostDigits);

// In a set that takes several words.
constexpr int word_of(unsigned member) { return member / 64; }
constexpr Mask bit_of(unsigned member) { return bit(member % 64); }

inline bool has(Mask mask, int digit) { return mask >> digit & 1; }
inline bool is_fixed(Mask mask) { return !(mask & (mask - 1)); }
// Arithmetic, because compilers turn `?:` into a branch, and no processor can guess a domain.
inline Mask only_if(bool wanted, Mask mask) { return mask & -Mask{wanted}; }
inline int lowest(Mask mask) { return __builtin_ctzll(mask); }
inline int highest(Mask mask) { return 63 - __builtin_clzll(mask); }

// Written out because the builtin is a library call on plain x86-64.
constexpr int count(Mask mask) {
    mask -= mask >> 1 & 0x5555555555555555;
    mask = (mask & 0x3333333333333333) + (mask >> 2 & 0x3333333333333333);
    return ((mask + (mask >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56;
}

// for (int digit : Bits{mask})
struct Bits {
    Mask rest;

    Bits begin() const { return *this; }
    Bits end() const { return {0}; }
    bool operator!=(Bits) const { return rest; }
    void operator++() { rest &= rest - 1; }
    int operator*() const { return lowest(rest); }
};

// Calls `visit` with each number from `first` up to `end` that passes the test, until it returns
// false. Testing 64 before visiting any saves a branch on each.
template <class Test, class Visit>
bool each_passing(int first, int end, Test test, Visit visit) {
    for (; first < end; first += 64) {
        Mask passed = 0;
        for (int at = std::min(end, first + 64); at-- > first;)
            passed = 2 * passed + bool(test(at));
        for (int offset : Bits{passed}) {
            if (!visit(first + offset)) return false;
        }
    }
    return true;
}

// "The variable takes a digit of the mask", in one word: the variable above 49 bits of mask.
struct Literal {
    uint64_t word;

    static Literal of(int variable, Mask mask) {
        return {uint64_t(variable) << kMostDigits | (mask & kAnyDigit)};
    }
    int variable() const { return word >> kMostDigits; }
    Mask mask() const { return word & kAnyDigit; }
};

using Clause = std::vector<Literal>;

template <class Items>
int length(const Items& items) {
    return static_cast<int>(items.size());
}

}  // namespace general
