// Filters that keep the digits on some path through an automaton's layers->
#pragma once

#include "family.hpp"
#include "layers.hpp"

namespace general {

// Where no layer has more than 64 nodes, those with a path to them are the bits of a word.
struct NarrowLayers {
    SharedLayers layers;
    Mask start = layers->start >= 0, goal = 1;

    int cost() const { return length(layers->first_node) + layers->cost() / 2; }
    bool is_sure(int at, Mask nodes) const { return !(nodes & ~layers->sure[at]); }

    Mask advance(int at, Mask before, Mask digits) const {
        const int first = layers->first_node[at], base = layers->first_target(at);
        Mask after = 0;
        for (int node : Bits{before}) {
            for (Arc arc : layers->arcs[first + node])
                after |= Mask{(arc.digits & digits) != 0} << (arc.target - base);
        }
        return after;
    }

    Mask retreat(int at, Mask after, Mask digits) const {
        const int nodes = layers->end_node(at) - layers->first_node[at];
        return retreat(at, nodes < 64 ? below(nodes) : ~Mask{0}, after, digits);
    }

    Mask retreat(int at, Mask before, Mask after, Mask& digits) const {
        const int first = layers->first_node[at], base = layers->first_target(at);
        Mask used = 0, links = 0;
        for (int node : Bits{before}) {
            Mask own = 0;
            for (Arc arc : layers->arcs[first + node])
                own |= only_if(has(after, arc.target - base), arc.digits);
            links |= own, used |= Mask{(own & digits) != 0} << node;
        }
        digits &= links;
        return used;
    }
};

// What a diagram knows of the paths through a node: just that there is one...
struct AnyPath {
    using Paths = int16_t;  // Not a char, which the compiler must take to alias everything.
    static constexpr int kCost = 1;
    static constexpr Paths start = 1, goal = 1;

    Paths advance(int, Paths, Mask digits) const { return digits != 0; }
    Paths retreat(int, Paths, Paths after, Mask& digits) const {
        return (digits &= -Mask(after)) != 0;
    }
};

// ... or, where no digit repeats, which sets of digits they read. So a sandwich or a skyscraper
// clue is filtered exactly, together with its line.
struct DifferentDigits {
    using Paths = Family;
    static constexpr int kCost = 4;
    int shift;
    Family start = Family::of(0), goal = {~Family::Half{}, ~Family::Half{}};

    Family advance(int at, Family before, Mask digits) const {
        Family after;
        for (int digit : Bits{digits}) after |= before.with(digit - shift, at);
        return after;
    }
    Family retreat(int at, Family before, Family after, Mask& digits) const {
        Family used;
        for (int digit : Bits{digits}) {
            const Family sets = before & after.without(digit - shift, at);
            used |= sets;
            digits ^= Mask{!sets} << digit;
        }
        return used;
    }
};

template <class Reading>
class Diagram : public Filter {
    using Paths = typename Reading::Paths;
    Reading reading;
    SharedLayers layers;
    std::vector<Paths> from_start, to_goal;

    // Of the nodes in one layer that have a path to them.
    template <class Visit>
    void each_node(int at, Visit visit) const {
        each_passing(
            layers->first_node[at], layers->end_node(at),
            [&](int node) { return from_start[node]; }, visit);
    }

    void advance(int at, Mask domain) {
        Paths* paths = from_start.data();
        each_node(at, [&](int node) {
            const Paths before = paths[node];
            for (Arc arc : layers->arcs[node])
                paths[arc.target] |= reading.advance(at, before, arc.digits & domain);
            return true;
        });
    }

    // The digits of the domain that lead from the start to the goal.
    Mask retreat(int at, Mask domain) {
        Mask links = 0;
        each_node(at, [&](int node) {
            const Paths before = from_start[node];
            Paths used{};
            for (Arc arc : layers->arcs[node]) {
                used |= reading.retreat(at, before, to_goal[arc.target], arc.digits &= domain);
                links |= arc.digits;
            }
            return to_goal[node] = used, true;
        });
        return links;
    }

    void begin_at(Paths others) {
        std::fill(from_start.begin(), from_start.end(), others);
        from_start[layers->start] = reading.start;
    }

    void end_at_goal() {
        std::fill(to_goal.begin(), to_goal.end(), Paths{});
        to_goal[0] = reading.goal;
    }

public:
    Diagram(List variables, SharedLayers unrolled, Reading how)
        : reading(how),
          layers(std::move(unrolled)),
          from_start(layers->arcs.size()),
          to_goal(from_start) {
        scope = std::move(variables);
        cost = 2 * length(scope) + Reading::kCost * layers->cost();
        settles = !repeats_any(scope);
    }

    bool narrow(Mask* domains) override {
        if (layers->start < 0) return false;
        begin_at(Paths{});
        for (int at = 0; at < length(scope); ++at) advance(at, domains[at]);
        if (!from_start[0]) return false;
        end_at_goal();
        for (int at = length(scope); at--;) domains[at] = retreat(at, domains[at]);
        return true;
    }

    void widen(Mask* domains, const Mask* widest, int) override {
        if (layers->start < 0) return;
        begin_at(reading.goal);
        end_at_goal();
        for (int at = length(scope); --at > 0;) retreat(at, domains[at]);
        begin_at(Paths{});
        for (int at = 0; at < length(scope); ++at) {
            if (const Mask missing = widest[at] & ~domains[at]) {
                widen_except(domains[at], widest[at], retreat(at, missing));
            }
            advance(at, domains[at]);
        }
    }
};

inline FilterPointer diagram_filter(const List& scope, SharedLayers layers) {
    if (layers->is_narrow())
        return std::make_unique<Chain<NarrowLayers>>(scope, NarrowLayers{std::move(layers)});
    return std::make_unique<Diagram<AnyPath>>(scope, std::move(layers), AnyPath{});
}

inline FilterPointer diagram_filter(const List& scope, const Machine& machine, const Masks& domains,
                                    int& room) {
    return diagram_filter(scope,
                          std::make_shared<Layers>(machine, domains_of(scope, domains), room));
}

}  // namespace general
