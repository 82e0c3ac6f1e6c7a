// Many short lists in one block of memory. A small puzzle is solved in less time than it would
// take to allocate each on its own.
#pragma once

#include <numeric>

#include "masks.hpp"

namespace general {

template <class Item>
struct Span {
    const Item *first, *last;

    const Item* begin() const { return first; }
    const Item* end() const { return last; }
    int size() const { return last - first; }
    const Item& operator[](int at) const { return first[at]; }
};

template <class Item>
class Rows {
    List starts{0};

public:
    std::vector<Item> items;  // Those after the last row's end belong to the next.

    Rows() = default;

    // `each(add)` calls `add(row, item)` for every item, in any order of rows. It runs twice.
    template <class Each>
    Rows(int rows, Each each) : starts(rows + 2) {
        each([&](int row, const Item&) { ++starts[row + 2]; });
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        items.resize(starts.back()), starts.pop_back();
        each([&](int row, const Item& item) { items[starts[row + 1]++] = item; });
    }

    void end_row() { starts.push_back(length(items)); }
    int size() const { return length(starts) - 1; }
    Span<Item> operator[](int row) const {
        return {items.data() + starts[row], items.data() + starts[row + 1]};
    }
};

}  // namespace general
