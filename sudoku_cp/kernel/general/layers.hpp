// Automata, unrolled into one layer of nodes for each variable.
#pragma once

#include <memory>
#include <new>

#include "rows.hpp"

namespace general {

// `room` is for the arcs of all diagrams together, and bounds both memory and time.
inline void spend(int& room, int arcs) {
    if ((room -= arcs) < 0) throw std::bad_alloc();
}

struct Arc {
    Mask digits;
    int target;
};

// A digit may lead to several states.
struct Machine {
    Rows<Arc> moves;
    std::vector<char> accepting;
    int start = 0;

    void add_state(const std::vector<Arc>& arcs, bool accepts) {
        moves.items.insert(moves.items.end(), arcs.begin(), arcs.end());
        moves.end_row(), accepting.push_back(accepts);
    }
};

// Only the nodes and arcs on a path from the start to acceptance. Node 0 accepts, the others are
// numbered from the last layer back, and so the start is the last. It is -1 if there is no path.
struct Layers {
    Rows<Arc> arcs;
    List first_node;  // Of each layer. They run up to that of the layer before.
    Masks sure;       // Those of each layer's first 64 nodes that accept whatever follows.
    int start = 0;

    Layers(const Machine& machine, const Masks& domains, int& room)
        : first_node(domains.size()), sure(domains.size()) {
        const int size = length(domains), states = machine.moves.size();
        List later(states, -1), now(states, -1);
        Rows<int> reached;
        reached.items = {machine.start}, reached.end_row();
        for (int at = 0, next = 0; at < size; ++at, reached.end_row()) {
            const Mask domain = domains[at];
            for (const int end = length(reached.items); next < end; ++next) {
                const auto moves = machine.moves[reached.items[next]];
                spend(room, 1 + moves.size());
                for (Arc arc : moves) {
                    if (arc.digits & domain && std::exchange(now[arc.target], at) != at)
                        reached.items.push_back(arc.target);
                }
            }
        }
        // From here on, `now` and `later` give the node of each state that was reached, or -1.
        for (int state : reached[size]) later[state] = machine.accepting[state] ? 0 : -1;
        arcs.items.reserve(2 * reached.items.size()), arcs.end_row();
        for (int at = size; at--; std::swap(now, later)) {
            const Mask domain = domains[at];
            first_node[at] = arcs.size();
            for (int state : reached[at]) {
                const size_t before = arcs.items.size();
                for (Arc arc : machine.moves[state]) {
                    if (arc.digits & domain && later[arc.target] >= 0)
                        arcs.items.push_back({arc.digits & domain, later[arc.target]});
                }
                now[state] = arcs.items.size() == before ? -1 : arcs.size();
                if (now[state] >= 0) arcs.end_row();
            }
            find_sure(at, domain);
        }
        start = later[machine.start];
    }

    int end_node(int at) const { return at ? first_node[at - 1] : arcs.size(); }
    int first_target(int at) const { return at + 1 < length(first_node) ? first_node[at + 1] : 0; }
    int cost() const { return length(arcs.items) / 6; }

    bool is_narrow() const {
        for (int at = 0; at < length(first_node); ++at) {
            if (end_node(at) - first_node[at] > 64) return false;
        }
        return true;
    }

private:
    void find_sure(int at, Mask domain) {
        const Mask targets = at + 1 < length(sure) ? sure[at + 1] : 1;
        const int first = first_node[at], nodes = std::min(64, arcs.size() - first);
        for (int node = 0; targets && node < nodes; ++node) {
            Mask digits = 0;
            for (Arc arc : arcs[first + node]) {
                const int target = arc.target - first_target(at);
                if (target < 64 && has(targets, target)) digits |= arc.digits;
            }
            sure[at] |= Mask{digits == domain} << node;
        }
    }
};

using SharedLayers = std::shared_ptr<const Layers>;

}  // namespace general
