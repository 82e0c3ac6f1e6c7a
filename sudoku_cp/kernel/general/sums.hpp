// Weighted sums: exactly while the running totals fit in a word, and by bounds beyond that.
#pragma once

#include <cstdlib>

#include "filter.hpp"

namespace general {

using Total = int64_t;
using Totals = std::vector<Total>;

// A variable's share of a sum, counted from the digit `base` that gives the least.
struct Term {
    Total weight;
    int base;

    Total operator()(int digit) const { return weight * (digit - base); }
    Total least(Mask domain) const {
        return (*this)(weight > 0 ? lowest(domain) : highest(domain));
    }
    Total most(Mask domain) const { return (*this)(weight > 0 ? highest(domain) : lowest(domain)); }
};

// Bit t of a word says that the total t can be reached.
template <class Word>
struct RunningTotals {
    static constexpr int kWidth = 8 * sizeof(Word);
    std::vector<Term> terms;
    Masks usable;  // The digits whose share alone does not pass every total.
    Word start = 1, goal = 0;

    RunningTotals(std::vector<Term> given, const Totals& totals) : terms(std::move(given)) {
        for (Total total : totals) goal |= Word{1} << total;
        usable.reserve(terms.size());
        for (Term term : terms) {
            const int steps = std::min<Total>((kWidth - 1) / std::abs(term.weight), kMostDigits);
            const int low = term.weight > 0 ? term.base : std::max(0, term.base - steps);
            const int high = term.weight < 0 ? term.base : std::min(kMostDigits, term.base + steps);
            usable.push_back(below(high + 1) & ~below(low));
        }
    }

    int cost() const { return 2 * length(terms); }
    bool is_sure(int, Word) const { return false; }

    Word advance(int at, Word before, Mask digits) const {
        Word after = 0;
        for (int digit : Bits{digits & usable[at]}) after |= before << terms[at](digit);
        return after;
    }

    Word retreat(int at, Word after, Mask digits) const {
        return retreat(at, ~Word{0}, after, digits);
    }

    Word retreat(int at, Word before, Word after, Mask& digits) const {
        Word used = 0;
        Mask links = 0;
        for (int digit : Bits{digits & usable[at]}) {
            const Word totals = before & after >> terms[at](digit);
            used |= totals;
            links |= Mask{totals != 0} << digit;
        }
        digits = links;
        return used;
    }
};

class Bounds : public Filter {
    std::vector<Term> terms;
    Totals totals;  // Rising.

    std::pair<Total, Total> range(const Mask* domains, int skipped = -1) const {
        Total least = 0, most = 0;
        for (int at = 0; at < length(terms); ++at) {
            if (at == skipped) continue;
            least += terms[at].least(domains[at]), most += terms[at].most(domains[at]);
        }
        return {least, most};
    }

    auto first_from(Total least) const {
        return std::lower_bound(totals.begin(), totals.end(), least);
    }

    bool meets(Total least, Total most) const {
        const auto total = first_from(least);
        return total != totals.end() && *total <= most;
    }

public:
    Bounds(List variables, std::vector<Term> shares, Totals allowed)
        : terms(std::move(shares)), totals(std::move(allowed)) {
        scope = std::move(variables);
        cost = length(scope);
    }

    bool narrow(Mask* domains) override {
        const auto [least, most] = range(domains);
        if (!meets(least, most)) return false;
        for (int at = 0; at < length(terms); ++at) {
            const Term term = terms[at];
            const Total low = least - term.least(domains[at]), high = most - term.most(domains[at]);
            const Total span = (most - high) - (least - low);
            if (meets(least + span, most - span)) continue;
            for (int digit : Bits{domains[at]}) {
                if (!meets(low + term(digit), high + term(digit))) domains[at] ^= bit(digit);
            }
            if (!domains[at]) return false;
        }
        return true;
    }

    void widen(Mask* domains, const Mask* widest, int target) override {
        // How far the others' least total may fall, and their greatest rise, and still meet none.
        Total fall = INT64_MAX, rise = INT64_MAX;
        const auto [least, most] = range(domains, target);
        for (int digit : Bits{target < 0 ? 1 : domains[target]}) {
            const Total share = target < 0 ? 0 : terms[target](digit);
            const auto next = first_from(least + share);
            if (next != totals.begin()) fall = std::min(fall, least + share - next[-1] - 1);
            if (next != totals.end()) rise = std::min(rise, *next - most - share - 1);
        }
        if (rise < 0) return;
        for (int at = 0; at < length(terms); ++at) {
            if (at == target) continue;
            const Term term = terms[at];
            const Total low = term.least(domains[at]), high = term.most(domains[at]);
            for (int digit : Bits{widest[at] & ~domains[at]}) {
                if (low - term(digit) <= fall && term(digit) - high <= rise)
                    domains[at] |= bit(digit);
            }
            fall -= low - term.least(domains[at]), rise -= term.most(domains[at]) - high;
        }
    }
};

// The sum of weight times digit is one of `totals`, which rise.
struct Sum {
    List variables;
    Totals weights, totals;

    bool allows(Total total) const {
        return std::binary_search(totals.begin(), totals.end(), total);
    }

    Masks as_pair(int digits) const {
        Masks allowed(digits);
        for (int a = 0; a < digits; ++a) {
            for (int b = 0; b < digits; ++b)
                allowed[a] |= Mask{allows(weights[0] * a + weights[1] * b)} << b;
        }
        return allowed;
    }

    // `domains` are the widest that the filter will see, and none is empty.
    FilterPointer filter(const Masks& domains) const {
        std::vector<Term> terms;
        terms.reserve(variables.size());
        Total least = 0, span = 0;
        for (int at = 0; at < length(variables); ++at) {
            const Mask domain = domains[variables[at]];
            terms.push_back({weights[at], weights[at] > 0 ? lowest(domain) : highest(domain)});
            least += weights[at] * terms.back().base, span += terms.back().most(domain);
        }
        Totals rest;
        for (Total total : totals) {
            if (least <= total && total <= least + span) rest.push_back(total - least);
        }
        if (rest.empty() || rest.back() < 64) return exact<uint64_t>(terms, rest);
        if (rest.back() < 128 && length(terms) <= kMostInTwoWords)
            return exact<unsigned __int128>(terms, rest);
        return std::make_unique<Bounds>(variables, terms, rest);
    }

private:
    static constexpr int kMostInTwoWords = 8;

    template <class Word>
    FilterPointer exact(const std::vector<Term>& terms, const Totals& rest) const {
        using Steps = RunningTotals<Word>;
        return std::make_unique<Chain<Steps>>(variables, Steps(terms, rest));
    }
};

}  // namespace general
