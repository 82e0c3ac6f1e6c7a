// What follows from an assumption through houses and clues, and which of it a proof needs.
#pragma once

#include <climits>
#include <memory>
#include <utility>

#include "filters.hpp"

namespace trials {

// The filters of one position.
struct Network {
    Masks masks;
    std::vector<Cells> peers;
    std::vector<std::shared_ptr<Filter>> filters;
    std::vector<std::vector<int>> watchers;  // For each cell, the filters over it.

    std::vector<bool> sights;  // For each two cells, whether they are peers.

    bool see_each_other(int cell, int other) const { return sights[cell * masks.size() + other]; }
};

struct Loss {
    int cell;
    Mask digits, left = 0;
};
using Losses = std::vector<Loss>;

// What made a deduction, or failed.
struct Source {
    enum Kind { kNothing, kAssumption, kCell, kFilter } kind = kNothing;
    int index = 0;
};

// One deduction of a proof. A contradiction has no losses.
struct Line {
    Source source;
    Losses losses, rests_on;
    bool is_silent = false;  // It only takes a digit from the peers of a cell said to hold it.
};

class Trial {
public:
    Masks masks;
    int candidate_count = 0;
    Source failure;

    // With `colours`, only whole colours are removed.
    Trial(std::shared_ptr<const Network> network, Masks start, Masks colours, int cell, Mask mask)
        : masks(std::move(start)),
          network_(std::move(network)),
          colours_(std::move(colours)),
          is_waiting_(network_->filters.size()) {
        for (Mask each : masks) candidate_count += count(each);
        losses_.push_back({cell, masks[cell] & ~mask});
        apply({Source::kAssumption});
    }

    // Goes on, breadth first, until there are `most` deductions. Returns how many looks that took.
    int follow(size_t most) {
        int looks = 0;
        for (; !failure.kind && trail_.size() < most; ++looks) {
            if (next_single_ < singles_.size()) {
                const int cell = singles_[next_single_++];
                for (int peer : network_->peers[cell])
                    if (masks[peer] & masks[cell]) losses_.push_back({peer, masks[cell]});
                apply({Source::kCell, cell});
            } else if (next_waiting_ < waiting_.size()) {
                const Source source{Source::kFilter, waiting_[next_waiting_++]};
                is_waiting_[source.index] = false;
                if (look(*network_->filters[source.index], masks, losses_))
                    apply(source);
                else
                    failure = source;
            } else {
                break;
            }
        }
        return looks;
    }

    // The deductions, in order, that cause the failure and the `needed` losses of each cell.
    // `needed` is left with the losses that those take from outer trials.
    // It stops early, with the proof's last lines, once those are sure to be more than `most`.
    std::vector<Line> proof(Masks& needed, int most = INT_MAX) {
        Masks then = masks;
        std::vector<Line> lines;
        const auto add = [&](Source source, Losses losses) {
            most -= source.kind != Source::kCell;
            lines.push_back({source, losses, grounds(source, then, losses, needed)});
            for (const Loss& ground : lines.back().rests_on) needed[ground.cell] |= ground.digits;
        };
        if (failure.kind) add(failure, {});
        for (size_t at = trail_.size(); at-- > 0 && most >= 0;) {
            const auto [source, end] = trail_[at];
            Losses used;
            for (size_t each = at ? trail_[at - 1].end : 0; each < end; ++each) {
                const auto [cell, digits, left] = losses_[each];
                if (digits & needed[cell] || !at)
                    used.push_back({cell, at ? digits & needed[cell] : digits, left});
                then[cell] |= digits;
                needed[cell] &= ~digits;
            }
            if (!used.empty()) add(source, used);
        }
        std::reverse(lines.begin(), lines.end());
        std::vector<char> is_said(masks.size());
        for (Line& line : lines) {
            const bool by_cell = line.source.kind == Source::kCell;
            line.is_silent = by_cell && !line.losses.empty() && is_said[line.source.index];
            for (const Loss& loss : line.losses)
                is_said[loss.cell] = !by_cell && is_single(loss.left);
        }
        return lines;
    }

private:
    struct Deduction {
        Source source;
        size_t end;  // Of its losses in `losses_`.
    };

    // Takes the losses that have been added since the last deduction.
    void apply(Source source) {
        const size_t begin = trail_.empty() ? 0 : trail_.back().end;
        if (begin == losses_.size()) return;
        trail_.push_back({source, losses_.size()});
        for (size_t at = begin; at < losses_.size(); ++at) {
            auto& [cell, digits, left] = losses_[at];
            candidate_count -= count(digits);
            left = masks[cell] &= ~digits;
            if (!left)
                failure = {Source::kCell, cell};
            else if (is_single(left) && colours_.empty())
                singles_.push_back(cell);
            for (int watcher : network_->watchers[cell])
                if (!std::exchange(is_waiting_[watcher], true)) waiting_.push_back(watcher);
        }
    }

    // Adds what a filter excludes, in its cells and by pointing. False if it cannot be met.
    bool look(Filter& filter, const Masks& now, Losses& losses) {
        const Cells& cells = filter.cells;
        local_.resize(cells.size());
        for (size_t slot = 0; slot < cells.size(); ++slot) local_[slot] = now[cells[slot]];
        const Outcome outcome = filter.narrow(local_, colours_);
        if (!outcome.is_possible) return false;
        const size_t begin = losses.size();
        for (size_t slot = 0; slot < cells.size(); ++slot)
            if (const Mask lost = in_whole_colours(now[cells[slot]], ~local_[slot]))
                losses.push_back({cells[slot], lost});
        if (losses.size() == begin && colours_.empty()) point(cells, outcome.needed, now, losses);
        return true;
    }

    // A digit that some cells must hold leaves the cells that see all of its places.
    void point(const Cells& cells, Mask needed, const Masks& now, Losses& losses) {
        const size_t begin = losses.size();
        for (; needed; needed &= needed - 1) {
            const Mask digit = lowest(needed);
            const auto holds = [&](int cell) { return now[cell] & digit; };
            const auto first = std::find_if(cells.begin(), cells.end(), holds);
            for (int peer : network_->peers[*first]) {
                const auto is_seen = [&](int cell) {
                    return !holds(cell) || network_->see_each_other(peer, cell);
                };
                if (!holds(peer) || !std::all_of(first + 1, cells.end(), is_seen)) continue;
                const auto same = std::find_if(losses.begin() + begin, losses.end(),
                                               [&](Loss loss) { return loss.cell == peer; });
                if (same == losses.end())
                    losses.push_back({peer, digit});
                else
                    same->digits |= digit;
            }
        }
    }

    Mask in_whole_colours(Mask mask, Mask lost) const {
        for (Mask colour : colours_)
            if (colour & mask & ~lost) lost &= ~colour;
        return mask & lost;
    }

    // Few of the losses so far that let a source cause `losses`, or fail if there are none.
    Losses grounds(Source source, const Masks& then, const Losses& losses, const Masks& needed) {
        const Masks& start = network_->masks;
        if (source.kind == Source::kAssumption) return {};
        if (source.kind == Source::kCell)
            return {{source.index, start[source.index] & ~then[source.index]}};
        Filter& filter = *network_->filters[source.index];
        Masks fuller = then;
        const auto give_back = [&](int cell, Mask digits) {
            if (!digits) return;
            fuller[cell] |= digits;
            if (!follows(filter, fuller, losses)) fuller[cell] &= ~digits;
        };
        // Losses that the proof needs anyway cost nothing, so they are the last to be given back.
        Cells cells = filter.cells;
        std::stable_partition(cells.begin(), cells.end(), [&](int cell) { return !needed[cell]; });
        Losses found;
        for (int cell : cells) {
            give_back(cell, start[cell] & ~fuller[cell]);
            if (Mask lost = start[cell] & ~fuller[cell]; !is_single(lost))
                for (; lost; lost &= lost - 1) give_back(cell, lowest(lost));
            if (const Mask lost = start[cell] & ~fuller[cell]) found.push_back({cell, lost});
        }
        return found;
    }

    bool follows(Filter& filter, const Masks& now, const Losses& losses) {
        caused_.clear();
        if (!look(filter, now, caused_)) return losses.empty();
        const auto is_caused = [&](Loss loss) {
            for (const Loss& each : caused_)
                if (each.cell == loss.cell) loss.digits &= ~each.digits;
            return !loss.digits;
        };
        return !losses.empty() && std::all_of(losses.begin(), losses.end(), is_caused);
    }

    std::shared_ptr<const Network> network_;
    Masks colours_, local_;
    std::vector<Deduction> trail_;
    Losses losses_, caused_;
    std::vector<int> singles_, waiting_;  // Queues of cells and of filters.
    size_t next_single_ = 0, next_waiting_ = 0;
    std::vector<char> is_waiting_;
};

}  // namespace trials
