// What one look at a house or a clue excludes.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

namespace trials {

using Mask = uint64_t;  // Bit 0 stands for digit 1.
using Masks = std::vector<Mask>;
using Cells = std::vector<int>;

inline int count(Mask mask) { return __builtin_popcountll(mask); }
inline bool is_single(Mask mask) { return !(mask & (mask - 1)); }
inline Mask lowest(Mask mask) { return mask & -mask; }

struct Outcome {
    bool is_possible;
    Mask needed = 0;  // If it excludes nothing: digits that must stand in its undecided cells.
};

struct Filter {
    Cells cells;

    virtual ~Filter() = default;
    // Narrows the masks of its own cells. `colours` are sets of digits that the player is watching.
    virtual Outcome narrow(Masks& masks, const Masks& colours) = 0;
};

// Hidden singles; failing those, one naked set; failing that, digits that may point out of it.
struct House : Filter {
    Outcome narrow(Masks& masks, const Masks& colours) override {
        const Mask all = ~Mask{0} >> (64 - cells.size());
        Mask once = 0, twice = 0, thrice = 0, often = 0, placed = 0;
        for (Mask mask : masks) {
            often |= thrice & mask;
            thrice |= twice & mask;
            twice |= once & mask;
            once |= mask;
            if (is_single(mask)) placed |= mask;
        }
        if (once != all) return {false};
        if (const Mask hidden = once & ~twice & ~placed) {
            for (Mask& mask : masks) {
                if (!is_single(mask & hidden)) return {false};
                if (mask & hidden) mask &= hidden;
            }
            return {true};
        }
        Outcome outcome{true};
        for (Mask colour : colours)
            if (locks(masks, colour, outcome) || locks(masks, all & ~colour, outcome))
                return outcome;
        for (Mask mask : masks)
            if (!is_single(mask) && is_small(mask) && locks(masks, mask, outcome)) return outcome;
        return {true, twice & ~often & ~placed};
    }

private:
    static bool is_small(Mask mask) {
        for (int digit = 0; digit < 3; ++digit) mask &= mask - 1;
        return !mask;
    }

    // Whether the cells that can hold only these digits take them from others, or are too many.
    static bool locks(Masks& masks, Mask digits, Outcome& outcome) {
        int spare = count(digits);
        bool has_victims = false;
        for (Mask mask : masks) {
            spare -= !(mask & ~digits);
            has_victims |= (mask & digits) && (mask & ~digits);
        }
        if (spare > 0 || (spare == 0 && !has_victims)) return false;
        outcome.is_possible = spare == 0;
        for (Mask& mask : masks)
            if (mask & ~digits) mask &= ~digits;
        return true;
    }
};

// Every way to fill a clue. A set of fillings has a bit for each, in `words_` words.
class Table : public Filter {
public:
    // `rows` holds a digit for each cell, filling after filling.
    Table(size_t width, const uint8_t* rows, size_t row_count)
        : words_((row_count + 63) / 64), offered_(width) {
        const size_t size = row_count * width;
        digits_ = size ? *std::max_element(rows, rows + size) : 0;
        having_.resize(width * digits_ * words_);
        for (size_t row = 0; row < row_count; ++row)
            for (size_t slot = 0; slot < width; ++slot) {
                const Mask digit = Mask{1} << (*rows++ - 1);
                offered_[slot] |= digit;
                having(slot, digit)[row / 64] |= uint64_t{1} << row % 64;
            }
        all_.assign(words_, ~uint64_t{0});
        if (row_count % 64) all_.back() >>= 64 - row_count % 64;
    }

    Outcome narrow(Masks& masks, const Masks&) override {
        fitting_ = all_;
        for (size_t slot = 0; slot < masks.size(); ++slot)
            for (Mask gone = offered_[slot] & ~masks[slot]; gone; gone &= gone - 1) {
                const uint64_t* those = having(slot, gone);
                for (size_t word = 0; word < words_; ++word) fitting_[word] &= ~those[word];
            }
        live_.clear();
        for (size_t word = 0; word < words_; ++word)
            if (fitting_[word]) live_.push_back(word);
        if (live_.empty()) return {false};

        Mask open = 0, placed = 0, lost = 0;
        for (size_t slot = 0; slot < masks.size(); ++slot) {
            const Mask before = masks[slot];
            for (Mask left = masks[slot] &= offered_[slot]; left; left &= left - 1) {
                const uint64_t* those = having(slot, left);
                const auto fits = [&](int word) { return those[word] & fitting_[word]; };
                if (std::none_of(live_.begin(), live_.end(), fits)) masks[slot] ^= lowest(left);
            }
            (is_single(masks[slot]) ? placed : open) |= masks[slot];
            lost |= before ^ masks[slot];
        }
        if (lost) return {true};
        Mask needed = 0;
        for (Mask left = open & ~placed; left; left &= left - 1)
            if (is_needed(masks, lowest(left))) needed |= lowest(left);
        return {true, needed};
    }

private:
    // The fillings that give a cell the lowest digit of a mask.
    uint64_t* having(size_t slot, Mask digits) {
        return &having_[(slot * digits_ + __builtin_ctzll(digits)) * words_];
    }

    bool is_needed(const Masks& masks, Mask digit) {
        return std::all_of(live_.begin(), live_.end(), [&](int word) {
            uint64_t lacking = fitting_[word];
            for (size_t slot = 0; slot < masks.size(); ++slot)
                if (masks[slot] & digit) lacking &= ~having(slot, digit)[word];
            return !lacking;
        });
    }

    size_t words_, digits_;
    Masks offered_;
    std::vector<uint64_t> having_, all_, fitting_;
    std::vector<int> live_;  // The words of `fitting_` that are not 0.
};

// A clue with too many fillings to list: each of its parts in turn, until nothing changes.
struct Parts : Filter {
    // The cells of these are places in this filter's cells.
    std::vector<std::shared_ptr<Filter>> parts;

    Outcome narrow(Masks& masks, const Masks& colours) override {
        asked_.resize(parts.size());
        answered_.resize(parts.size());
        for (size_t at = 0, idle = 0; idle < parts.size(); at = (at + 1) % parts.size(), ++idle) {
            const Cells& slots = parts[at]->cells;
            local_.clear();
            for (int slot : slots) local_.push_back(masks[slot]);
            if (local_ != asked_[at]) {
                Masks kept = local_;
                if (!parts[at]->narrow(kept, colours).is_possible) return {false};
                asked_[at] = local_;
                answered_[at] = kept;
            }
            if (answered_[at] != local_) idle = 0;
            for (size_t each = 0; each < slots.size(); ++each)
                masks[slots[each]] = answered_[at][each];
        }
        return {true};
    }

private:
    Masks local_;
    std::vector<Masks> asked_, answered_;  // Each part's last question: most stay the same.
};

}  // namespace trials
