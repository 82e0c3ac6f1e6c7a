// The extension module `_general`.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <atomic>

#include "builder.hpp"
#include "search.hpp"

namespace {
using namespace general;

constexpr char kEngine[] = "sudoku_cp.kernel._general.Engine";

struct Engine {
    Search search;
    std::atomic<bool> busy{false};
};

using Numbers = std::vector<int64_t>;

// Appends the items. One that is a sequence itself becomes its length, and then its own items.
bool flatten(PyObject* sequence, Numbers& numbers, int depth = 0) {
    constexpr int kDeepest = 3;
    const std::unique_ptr<PyObject, decltype(&Py_DecRef)> tuple(PySequence_Tuple(sequence),
                                                                Py_DecRef);
    if (!tuple) return false;
    const Py_ssize_t size = PyTuple_Size(tuple.get());
    if (depth) numbers.push_back(size);
    for (Py_ssize_t at = 0; at < size; ++at) {
        PyObject* item = PyTuple_GetItem(tuple.get(), at);
        if (!PyLong_CheckExact(item) && PySequence_Check(item) && depth < kDeepest) {
            if (!flatten(item, numbers, depth + 1)) return false;
        } else if (numbers.emplace_back(PyLong_AsLongLong(item)) == -1 && PyErr_Occurred()) {
            return false;
        }
    }
    return true;
}

// An "O&" converter.
int to_numbers(PyObject* sequence, void* numbers) {
    try {
        return flatten(sequence, *static_cast<Numbers*>(numbers));
    } catch (const std::bad_alloc&) {
        return PyErr_NoMemory(), 0;
    }
}

// Returns false, with the exception set, if the work failed.
template <class Work>
bool without_gil(Work work) {
    PyObject* failure = nullptr;
    PyThreadState* thread = PyEval_SaveThread();
    try {
        work();
    } catch (const std::logic_error&) {
        failure = PyExc_ValueError;
    } catch (const std::bad_alloc&) {
        failure = PyExc_MemoryError;
    }
    PyEval_RestoreThread(thread);
    if (failure) PyErr_SetString(failure, "the kernel cannot work with these arguments");
    return !failure;
}

Engine* engine_in(PyObject* capsule) {
    return static_cast<Engine*>(PyCapsule_GetPointer(capsule, kEngine));
}

// An engine serves one thread at a time. One whose work failed half-way stays busy for good.
template <class Work>
bool with_search(PyObject* capsule, Work work) {
    Engine* engine = engine_in(capsule);
    return engine && without_gil([&] {
               require(!engine->busy.exchange(true));
               work(engine->search);
               engine->busy = false;
           });
}

PyObject* py_build(PyObject*, PyObject* args) {
    Numbers numbers;
    int thorough;
    if (!PyArg_ParseTuple(args, "O&p", to_numbers, &numbers, &thorough)) return nullptr;
    Engine* engine = nullptr;
    const auto work = [&] {
        engine =
            new Engine{Search(Builder(Table(numbers.data(), numbers.size()), thorough).build())};
    };
    if (!without_gil(work)) return nullptr;
    PyObject* capsule =
        PyCapsule_New(engine, kEngine, [](PyObject* own) { delete engine_in(own); });
    if (!capsule) delete engine;
    return capsule;
}

PyObject* py_start(PyObject*, PyObject* args) {
    PyObject* capsule;
    Numbers candidates;
    int goal;
    if (!PyArg_ParseTuple(args, "OO&i", &capsule, to_numbers, &candidates, &goal)) return nullptr;
    const auto work = [&](Search& search) {
        require(length(candidates) == search.cells() && kCount <= goal && goal <= kCover);
        search.start(Masks(candidates.begin(), candidates.end()), Goal(goal));
    };
    if (!with_search(capsule, work)) return nullptr;
    Py_RETURN_NONE;
}

PyObject* py_run(PyObject*, PyObject* args) {
    PyObject* capsule;
    int budget, most;
    if (!PyArg_ParseTuple(args, "Oii", &capsule, &budget, &most)) return nullptr;
    std::vector<char> digits;
    long long found = 0, choices = 0, spent = 0;
    bool exhausted = false;
    const auto work = [&](Search& search) {
        choices = -search.choices, spent = -search.work();
        found = search.run(budget, most, digits);
        choices += search.choices, spent += search.work(), exhausted = search.exhausted;
    };
    if (!with_search(capsule, work)) return nullptr;
    PyObject* bytes = PyBytes_FromStringAndSize(digits.data(), digits.size());
    return Py_BuildValue("LNNLL", found, bytes, PyBool_FromLong(exhausted), choices, spent);
}

PyMethodDef methods[] = {
    {"build", py_build, METH_VARARGS, nullptr},
    {"start", py_start, METH_VARARGS, nullptr},
    {"run", py_run, METH_VARARGS, nullptr},
    {},
};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_general", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__general() { return PyModuleDef_Init(&definition); }
