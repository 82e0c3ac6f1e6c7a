// What to try next: a variable with few digits left, which recent conflicts were about.
#pragma once

#include <cmath>

#include "propagation.hpp"

namespace general {

// Digits have activities too, so the search can stay with the digits that are short of places.
class Branching {
    static constexpr float kFading = 1.03;  // Each conflict counts this much more than the last.
    static constexpr float kLargest = 1e15;

    const Network& net;
    const Trail& trail;
    const Masks& domains;
    std::vector<float> activity, at_first;  // For each variable its own, then each digit's.
    std::vector<float> most;                // The sum of a variable's activities.
    List first;  // Where each variable's activities start, and one past the last.
    std::vector<int64_t> last_met;
    Masks unseen;
    bool seen_any = false;
    float step = 1, by_count[kMostDigits + 1] = {};
    int64_t conflicts = 0;

public:
    int64_t work = 0;

    explicit Branching(const Propagation& state)
        : net(state.net),
          trail(state.trail),
          domains(state.trail.domains),
          last_met(net.domains.size()) {
        first.reserve(net.domains.size() + 1);
        int size = 0;
        for (Mask domain : net.domains) first.push_back(size), size += highest(domain | 1) + 2;
        first.push_back(size), at_first.resize(size);
        for (int variable = 0; variable < length(net.domains); ++variable)
            at_first[first[variable]] = 1 + length(net.links[variable]) / 2.f;
        for (const auto& filter : net.filters) {
            for (int variable : filter->scope)
                at_first[first[variable]] += 2.f / length(filter->scope);
        }
        for (int digits = 2; digits <= kMostDigits; ++digits) {
            by_count[digits] = 1 / (digits * std::sqrt(std::sqrt(float(digits))));
        }
    }

    void start() {
        activity = at_first, step = 1, unseen.assign(domains.size(), 0), seen_any = false;
        add_up();
    }

    // The domains are a solution. From now on, digits that no such solution had come first.
    void note_seen() {
        if (!seen_any) std::fill_n(unseen.begin(), net.cells, kAnyDigit), seen_any = true;
        for (int cell = 0; cell < net.cells; ++cell) unseen[cell] &= ~domains[cell];
    }

    void learn_from(const Clause& met) {
        ++conflicts;
        for (Literal literal : met) {
            const int variable = literal.variable();
            float* own = &activity[first[variable]];
            if (std::exchange(last_met[variable], conflicts) != conflicts)
                *own += step, most[variable] += step;
            most[variable] += step;
            const float share = step / count(literal.mask());
            for (int digit : Bits{literal.mask()}) own[1 + digit] += share;
        }
        if ((step *= kFading) < kLargest) return;
        for (float& each : activity) each = each / step + 1 / kLargest;
        step = 1, add_up();
    }

    // Has no mask if there is nothing to choose.
    Literal choose(bool only_unseen) {
        int best = -1;
        float best_score = 0;
        for (int word = 0; word < length(trail.open); ++word) {
            for (int offset : Bits{trail.open[word]}) {
                const int variable = 64 * word + offset;
                if (only_unseen && !(domains[variable] & unseen[variable])) continue;
                if (const float own = score(variable, best_score); own > best_score)
                    best_score = own, best = variable;
                ++work;
            }
        }
        return best < 0 ? Literal{0} : Literal::of(best, digits_to_try(best));
    }

private:
    void add_up() {
        most.resize(domains.size());
        for (int variable = 0; variable < length(most); ++variable)
            most[variable] = std::accumulate(&activity[first[variable]],
                                             activity.data() + first[variable + 1], 0.f);
    }

    // Or just 0 where it cannot pass `best`, which saves most of the adding up.
    float score(int variable, float best) const {
        const float weight = by_count[count(domains[variable])];
        if (most[variable] * weight <= best) return 0;
        const float* own = &activity[first[variable]];
        float sum = *own;
        for (int digit : Bits{domains[variable]}) sum += own[1 + digit];
        return sum * weight;
    }

    Mask digits_to_try(int variable) const {
        const Mask domain = domains[variable];
        const Mask digits = domain & unseen[variable] ? domain & unseen[variable] : domain;
        const float* scores = &activity[first[variable] + 1];
        int best = lowest(digits);
        for (int digit : Bits{digits}) best = scores[digit] > scores[best] ? digit : best;
        if (variable < net.cells) return bit(best);
        // Labels that lie close stand for like totals or sets, so they are halved.
        Mask upper = digits;
        for (int left = count(digits) / 2; left--;) upper &= upper - 1;
        return has(upper, best) ? upper : digits ^ upper;
    }
};

}  // namespace general
