// The functions that Python calls.
#include "binding.hpp"

namespace {

PyObject* py_engines(PyObject*, PyObject*) {
    std::string names;
    for (const Engine* engine : usable_engines()) names += engine->name + std::string(" ");
    return PyUnicode_FromString(names.c_str());
}

PyObject* py_solve(PyObject*, PyObject* args) {
    constexpr size_t kBatch = 512;  // Enough to keep the lanes full, and still in the cache.
    constexpr uint32_t kMostGuesses = 4000;
    constexpr char kFailedCheck = 4;
    const Engine* engine;
    std::string_view text;
    int want_two;
    if (!PyArg_ParseTuple(args, "O&O&p", to_engine, &engine, to_puzzles, &text, &want_two))
        return nullptr;
    const size_t count = text.size() / 81;
    PyObject* lines = PyBytes_FromStringAndSize(nullptr, 82 * count);
    if (!lines) return nullptr;
    char* line = PyBytes_AsString(lines);
    std::string counts(count, 0), guesses(2 * count, 0);
    std::vector<Cells> second_solutions;
    const bool done = released([&] {
        std::vector<Task> tasks(std::min(count, kBatch));
        std::vector<Cells> puzzles(tasks.size());
        for (size_t start = 0; start < count; start += kBatch) {
            const size_t size = std::min(kBatch, count - start);
            for (size_t at = 0; at < size; ++at)
                tasks[at].ask(Candidates::of(puzzles[at] = unpack(text, start + at)), 1 + want_two,
                              kMostGuesses);
            engine->solve(tasks.data(), size);
            for (size_t at = 0; at < size; ++at, line += 82) {
                const Task& task = tasks[at];
                const bool solved = task.count == 1 || task.count == 2;
                const Cells first = solved ? task.solutions[0].digits() : Cells{};
                bool sound = !solved || is_solution(puzzles[at], first);
                if (task.count == 2) {
                    const Cells second = task.solutions[1].digits();
                    sound &= second != first && is_solution(puzzles[at], second);
                    if (sound) second_solutions.push_back(second);
                }
                counts[start + at] = sound ? task.count : kFailedCheck;
                guesses[2 * (start + at)] = task.guesses & 255;
                guesses[2 * (start + at) + 1] = task.guesses >> 8;
                write(first, line);
                line[81] = '\n';
            }
        }
    });
    if (!done) return Py_DecRef(lines), nullptr;
    return Py_BuildValue("NNNN", to_python(counts), lines, to_python(pack(second_solutions)),
                         to_python(guesses));
}

PyObject* py_explore(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view branches;
    unsigned long long limit, count = 0;
    int listing;
    if (!PyArg_ParseTuple(args, "O&O&Kp", to_engine, &engine, to_records<sizeof(Candidates)>,
                          &branches, &limit, &listing))
        return nullptr;
    std::string left, found;
    unsigned guesses = 0;
    const bool done = released([&] {
        std::vector<Candidates> open(branches.size() / sizeof(Candidates));
        branches.copy(reinterpret_cast<char*>(open.data()), branches.size());
        std::vector<Cells> solutions;
        count = engine->explore(open, limit, listing ? &solutions : nullptr, guesses);
        left.assign(reinterpret_cast<char*>(open.data()), open.size() * sizeof(Candidates));
        found = pack(solutions);
    });
    return done ? Py_BuildValue("KNIN", count, to_python(found), guesses, to_python(left))
                : nullptr;
}

PyObject* py_branch(PyObject*, PyObject* args) {
    std::string_view masks;
    if (!PyArg_ParseTuple(args, "O&", to_records<2 * 81>, &masks)) return nullptr;
    if (masks.empty()) return to_python("");
    Candidates grid = Candidates::of({});
    for (int cell = 0; cell < 81; ++cell) {
        uint16_t mask;
        std::memcpy(&mask, &masks[2 * cell], 2);
        for (int digit = 0; digit < 9; ++digit)
            if (!(mask >> digit & 1)) grid.forbid({digit, band_of(cell), bit_of(cell)});
        if (size_of(mask & 0x1ff) == 1) grid.open[band_of(cell)] &= ~bit_of(cell);
    }
    return PyBytes_FromStringAndSize(reinterpret_cast<char*>(&grid), sizeof grid);
}

PyObject* py_fill(PyObject*, PyObject* args) {
    const Engine* engine;
    unsigned count;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&IK", to_engine, &engine, &count, &seed)) return nullptr;
    Random random(seed);
    return bytes_from([&] { return pack(fill(*engine, count, random)); });
}

PyObject* py_dig(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view text, orbits, fewest;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&O&O&O&K", to_engine, &engine, to_puzzles, &text, to_bytes,
                          &orbits, to_bytes, &fewest, &seed))
        return nullptr;
    Random random(seed);
    return bytes_from([&] {
        std::vector<Cells> puzzles = unpack_all(text);
        if (fewest.size() != puzzles.size())
            throw std::invalid_argument("each puzzle needs a floor");
        dig(*engine, puzzles, to_orbits(orbits), fewest.data(), random);
        return pack(puzzles);
    });
}

PyObject* py_vary(PyObject*, PyObject* args) {
    std::string_view parent, orbits;
    unsigned short drop, add, tries;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&O&HHHK", to_puzzles, &parent, to_bytes, &orbits, &drop, &add,
                          &tries, &seed))
        return nullptr;
    Random random(seed);
    return bytes_from(
        [&] { return pack(vary(unpack(parent), to_orbits(orbits), drop, add, tries, random)); });
}

PyObject* py_complete(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view puzzles;
    int exhaustive = 0;
    if (!PyArg_ParseTuple(args, "O&O&|p", to_engine, &engine, to_puzzles, &puzzles, &exhaustive))
        return nullptr;
    return bytes_from([&] { return pack(complete(*engine, unpack_all(puzzles), exhaustive)); });
}

PyObject* py_crowd(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view puzzles;
    unsigned char added;
    if (!PyArg_ParseTuple(args, "O&O&b", to_engine, &engine, to_puzzles, &puzzles, &added))
        return nullptr;
    return bytes_from([&] { return pack(crowd(*engine, unpack_all(puzzles), added)); });
}

PyObject* py_refill_frame(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view frame;
    unsigned char drop;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&O&bK", to_engine, &engine, to_puzzles, &frame, &drop, &seed))
        return nullptr;
    Random random(seed);
    return bytes_from([&] { return pack({refill_frame(*engine, unpack(frame), drop, random)}); });
}

PyObject* py_dig_frame(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view frame;
    unsigned short tries;
    unsigned long long seed;
    if (!PyArg_ParseTuple(args, "O&O&HK", to_engine, &engine, to_puzzles, &frame, &tries, &seed))
        return nullptr;
    Random random(seed);
    return bytes_from([&] { return pack(dig_frame(*engine, unpack(frame), tries, random)); });
}

PyObject* py_after_trials(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view text;
    if (!PyArg_ParseTuple(args, "O&O&", to_engine, &engine, to_puzzles, &text)) return nullptr;
    return bytes_from([&] {
        std::vector<Cells> puzzles = unpack_all(text);
        for (Cells& puzzle : puzzles) puzzle = after_trials(*engine, puzzle);
        return pack(puzzles);
    });
}

PyObject* py_resistance(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view text;
    int nested;
    if (!PyArg_ParseTuple(args, "O&O&p", to_engine, &engine, to_puzzles, &text, &nested))
        return nullptr;
    return bytes_from([&] {
        std::vector<float> scores;
        for (const Cells& puzzle : unpack_all(text))
            scores.push_back(engine->resistance(Candidates::of(puzzle), 1 + nested));
        return std::string(reinterpret_cast<char*>(scores.data()), scores.size() * sizeof(float));
    });
}

PyObject* py_depth(PyObject*, PyObject* args) {
    const Engine* engine;
    std::string_view text;
    int most;
    if (!PyArg_ParseTuple(args, "O&O&i", to_engine, &engine, to_puzzles, &text, &most))
        return nullptr;
    return bytes_from([&] {
        if (most < 0 || most > 3) throw std::invalid_argument("trials nest from 0 to 3 deep");
        std::string depths;
        for (const Cells& puzzle : unpack_all(text))
            depths += char(engine->depth(Candidates::of(puzzle), most));
        return depths;
    });
}

PyObject* py_canonical(PyObject*, PyObject* args) {
    std::string_view text;
    if (!PyArg_ParseTuple(args, "O&", to_puzzles, &text)) return nullptr;
    return bytes_from([&] {
        std::vector<Cells> puzzles = unpack_all(text);
        for (Cells& puzzle : puzzles) puzzle = canonical(puzzle);
        return pack(puzzles);
    });
}

PyObject* py_grid_forms(PyObject*, PyObject* args) {
    std::string_view text;
    if (!PyArg_ParseTuple(args, "O&", to_puzzles, &text)) return nullptr;
    return bytes_from([&] {
        std::vector<Cells> grids = unpack_all(text);
        for (Cells& grid : grids) grid = grid_form(grid);
        return pack(grids);
    });
}

PyObject* py_shuffle(PyObject*, PyObject* args) {
    std::string_view text;
    unsigned long long seed, first;
    if (!PyArg_ParseTuple(args, "O&KK", to_puzzles, &text, &seed, &first)) return nullptr;
    return bytes_from([&] {
        std::string copies(text.size(), 0);
        for (size_t at = 0; at < text.size() / 81; ++at)
            write(shuffled(unpack(text, at), seed, first + at), &copies[81 * at]);
        return copies;
    });
}

PyObject* py_judge(PyObject*, PyObject* args) {
    std::string_view puzzles, grids, solutions;
    if (!PyArg_ParseTuple(args, "O&O&O&", to_puzzles, &puzzles, to_puzzles, &grids, to_puzzles,
                          &solutions))
        return nullptr;
    return bytes_from([&] {
        std::string marks;
        for (size_t at = 0; at < puzzles.size() / 81; ++at) {
            const Cells puzzle = unpack(puzzles, at), grid = unpack(grids, at);
            const Cells solution = unpack(solutions, at);
            uint8_t blanks = 0, right = 0;
            for (int cell = 0; cell < 81; ++cell) {
                blanks += !puzzle[cell];
                right += !puzzle[cell] & (grid[cell] != 0) & (grid[cell] == solution[cell]);
            }
            const uint16_t mark[2] = {uint16_t(first_fault(puzzle, grid)),
                                      uint16_t(100 * blanks + right)};
            marks.append(reinterpret_cast<const char*>(mark), sizeof mark);
        }
        return marks;
    });
}

// Whether a line has `length` bytes, its only newline last, and a puzzle at `column`.
bool fits(const char* line, size_t length, size_t column) {
    uint8_t stray = 0;
    for (size_t at = column; at < column + 81; ++at)
        stray |= (uint8_t(line[at] - '0') > 9) & (line[at] != '.');
    for (size_t at = 0; at < column; ++at) stray |= line[at] == '\n';
    for (size_t at = column + 81; at < length - 1; ++at) stray |= line[at] == '\n';
    return !stray && line[length - 1] == '\n';
}

PyObject* py_gather(PyObject*, PyObject* args) {
    std::string_view text;
    Py_ssize_t start, most, column;
    if (!PyArg_ParseTuple(args, "O&nnn", to_bytes, &text, &start, &most, &column)) return nullptr;
    const size_t end = start < 0 ? text.npos : text.find('\n', start);
    if (end == text.npos || column < 0 || end - start < size_t(column) + 81)
        return Py_BuildValue("yn", "", start);
    const size_t length = end + 1 - start;
    const Py_ssize_t room = std::min<Py_ssize_t>(most, (text.size() - start) / length);
    Py_ssize_t count = 0;
    released([&] {
        while (count < room && fits(&text[start + count * length], length, column)) ++count;
    });
    PyObject* cells = PyBytes_FromStringAndSize(nullptr, 81 * count);
    if (!cells) return nullptr;
    char* packed = PyBytes_AsString(cells);
    for (Py_ssize_t at = 0; at < count; ++at)
        std::memcpy(packed + 81 * at, &text[start + at * length + column], 81);
    return Py_BuildValue("Nn", cells, Py_ssize_t(start + count * length));
}

PyMethodDef methods[] = {
    {"engines", py_engines, METH_NOARGS, nullptr},
    {"solve", py_solve, METH_VARARGS, nullptr},
    {"branch", py_branch, METH_VARARGS, nullptr},
    {"explore", py_explore, METH_VARARGS, nullptr},
    {"fill", py_fill, METH_VARARGS, nullptr},
    {"dig", py_dig, METH_VARARGS, nullptr},
    {"vary", py_vary, METH_VARARGS, nullptr},
    {"complete", py_complete, METH_VARARGS, nullptr},
    {"crowd", py_crowd, METH_VARARGS, nullptr},
    {"refill_frame", py_refill_frame, METH_VARARGS, nullptr},
    {"dig_frame", py_dig_frame, METH_VARARGS, nullptr},
    {"after_trials", py_after_trials, METH_VARARGS, nullptr},
    {"resistance", py_resistance, METH_VARARGS, nullptr},
    {"depth", py_depth, METH_VARARGS, nullptr},
    {"canonical", py_canonical, METH_VARARGS, nullptr},
    {"grid_forms", py_grid_forms, METH_VARARGS, nullptr},
    {"shuffle", py_shuffle, METH_VARARGS, nullptr},
    {"judge", py_judge, METH_VARARGS, nullptr},
    {"gather", py_gather, METH_VARARGS, nullptr},
    {nullptr, nullptr, 0, nullptr},
};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_classic", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__classic() { return PyModuleDef_Init(&definition); }
