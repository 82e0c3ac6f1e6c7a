// Denis Berthier's trial-and-error depth. It allows singles only, so `Pack::round` is too strong.

// Which bits are set in at least one, and in at least two, of the words added.
struct Tally {
    Lanes once = {}, twice = {};

    void add(Lanes word) {
        twice |= once & word;
        once |= word;
    }
};

constexpr Band kBoxCorners = 0b001001001;

inline Lanes columns_of(Lanes cells) { return (cells | cells >> 10 | cells >> 20) & kFirstRow; }
inline Lanes down_the_band(Lanes columns) { return columns | columns << 10 | columns << 20; }
inline Lanes boxes_of(Lanes columns) {
    const Lanes corners = (columns | columns >> 1 | columns >> 2) & kBoxCorners;
    return (corners << 3) - corners;
}

// Clears a digit from the peers of its settled cells, and gives the places that are alone in some
// house. The result is nonzero if a house is left with no place, or has the digit twice.
inline Lanes find_singles(Lanes (&places)[3], const Lanes (&open)[3], Lanes (&alone)[3]) {
    Lanes used_columns = {}, failed = {}, crowded_rows[3], crowded_boxes[3];
    for (int band = 0; band < 3; ++band) used_columns |= columns_of(places[band] & ~open[band]);
    Tally columns;
    for (int band = 0; band < 3; ++band) {
        const Lanes settled = places[band] & ~open[band];
        const Lanes seen =
            rows_with(settled) | down_the_band(used_columns | boxes_of(columns_of(settled)));
        const Lanes all = places[band] &= settled | ~seen;
        Tally down, across;
        for (int row = 0; row < 3; ++row) down.add(all >> 10 * row & kFirstRow);
        for (int column = 0; column < 3; ++column) across.add(down.once >> column & kBoxCorners);
        columns.add(down.once);
        columns.twice |= down.twice;
        failed |= (rows_with(all) ^ kWholeBand) | (across.once ^ kBoxCorners);
        crowded_rows[band] = rows_with(all & (all - kFirstColumn));
        crowded_boxes[band] = boxes_of(across.twice | down.twice);
    }
    for (int band = 0; band < 3; ++band) {
        const Lanes in_some =
            crowded_rows[band] | down_the_band(crowded_boxes[band] | columns.twice);
        const Lanes in_all =
            crowded_rows[band] & down_the_band(crowded_boxes[band] & columns.twice);
        failed |= places[band] & ~open[band] & in_some;
        alone[band] = places[band] & ~in_all;
    }
    return failed | (columns.once ^ kFirstRow);
}

// Follows singles to the end in every lane. Returns a bit for each that meets a contradiction.
inline uint32_t follow_singles(Pack& pack) {
    for (uint32_t dead = 0;;) {
        Lanes alone[9][3], failed = {}, progress = {};
        for (int digit = 0; digit < 9; ++digit)
            failed |= find_singles(pack.can[digit], pack.open, alone[digit]);
        for (int band = 0; band < 3; ++band) {
            Tally claims, digits;
            for (int digit = 0; digit < 9; ++digit) claims.add(alone[digit][band]);
            for (int digit = 0; digit < 9; ++digit)
                digits.add(pack.can[digit][band] &= alone[digit][band] | ~claims.once);
            failed |= claims.twice | (digits.once ^ kWholeBand);
            progress |= pack.open[band] ^ digits.twice;
            pack.open[band] = digits.twice;
        }
        dead |= nonzero(failed);
        if (!(nonzero(progress) & ~dead)) return dead;
    }
}

inline Pack in_every_lane(const Candidates& grid) {
    Pack pack;
    for (int band = 0; band < 3; ++band) {
        for (int digit = 0; digit < 9; ++digit)
            pack.can[digit][band] = Lanes{} + grid.can[digit][band];
        pack.open[band] = Lanes{} + grid.open[band];
    }
    return pack;
}

// Removes all that trials nested `depth` deep refute. False if that ends in a contradiction.
// The order of the trials makes no difference to the outcome.
inline bool survives(Candidates& grid, int depth) {
    if (depth == 0) {
        Pack pack = in_every_lane(grid);
        const bool failed = follow_singles(pack);
        return pack.store(0, grid), !failed;
    }
    if (!survives(grid, depth - 1)) return false;
    Choice choices[729];
    const int count = grid.open_candidates(choices), stride = depth == 1 ? kLanes : 1;
    for (int next = 0, idle = 0; idle < count; next = (next + stride) % count, idle += stride) {
        const auto choice = [&](int lane) { return choices[(next + lane) % count]; };
        uint32_t refuted = 0;
        if (depth == 1) {
            Pack pack = in_every_lane(grid);
            for (int lane = 0; lane < kLanes; ++lane)
                if (grid.is_open(choice(lane))) pack.place(lane, choice(lane));
            refuted = follow_singles(pack);
        } else if (Candidates assumed = grid; grid.is_open(choice(0))) {
            assumed.place(choice(0));
            refuted = !survives(assumed, depth - 1);
        }
        if (!refuted) continue;
        for (; refuted; refuted &= refuted - 1) grid.forbid(choice(lowest(refuted)));
        if (!survives(grid, depth - 1)) return false;
        idle = -stride;
    }
    return true;
}

inline int depth(const Candidates& puzzle, int most) {
    Candidates grid = puzzle;
    int depth = 0;
    while (depth <= most && survives(grid, depth) && grid.open[0] | grid.open[1] | grid.open[2])
        ++depth;
    return depth;
}
