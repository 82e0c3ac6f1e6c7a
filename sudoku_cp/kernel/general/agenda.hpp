// Which tasks wait to run, because one of their variables has changed.
#pragma once

#include "rows.hpp"

namespace general {

class Agenda {
    struct Tasks {
        int word;
        Mask bits;
    };
    Rows<Tasks> woken_by;
    Masks waiting;
    int tasks;

public:
    static constexpr int kNone = INT32_MAX;

    // Each variable's tasks, in rising order.
    Agenda(const Rows<int>& tasks_of, int size) : waiting(size / 64 + 1), tasks(size) {
        woken_by.items.reserve(2 * tasks_of.size());
        for (int variable = 0; variable < tasks_of.size(); ++variable) {
            int word = -1;
            for (int task : tasks_of[variable]) {
                if (word_of(task) != word) woken_by.items.push_back({word = word_of(task), 0});
                woken_by.items.back().bits |= bit_of(task);
            }
            woken_by.end_row();
        }
    }

    void wake(int variable) {
        for (Tasks each : woken_by[variable]) waiting[each.word] |= each.bits;
    }
    void wake_all() {
        std::fill(waiting.begin(), waiting.end(), ~Mask{0});
        waiting.back() = below(tasks % 64);
    }
    void remove(int task) { waiting[word_of(task)] &= ~bit_of(task); }
    void clear() { std::fill(waiting.begin(), waiting.end(), 0); }

    int next(int from) const {
        int word = word_of(from);
        Mask bits = waiting[word] & -bit_of(from);
        while (!bits && ++word < length(waiting)) bits = waiting[word];
        return bits ? 64 * word + lowest(bits) : kNone;
    }
};

}  // namespace general
