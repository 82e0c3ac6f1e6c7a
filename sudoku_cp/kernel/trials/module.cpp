// The extension module `_trials`. Lists of numbers arrive as bytes, 64 bits to a number.
// It keeps the GIL: calls are short, and a filter may be a Python function.
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdexcept>

#include "trial.hpp"

namespace {
using namespace trials;

struct Raised {};  // Python has the exception.

void require(bool holds) {
    if (!holds) throw std::invalid_argument("an argument does not fit the board");
}

template <class T>
T* checked(T* result) {
    return result ? result : throw Raised{};
}

template <class... Targets>
void parse(PyObject* args, const char* format, Targets*... targets) {
    if (!PyArg_ParseTuple(args, format, targets...)) throw Raised{};
}

using Owned = std::unique_ptr<PyObject, void (*)(PyObject*)>;
Owned owned(PyObject* object) { return {checked(object), Py_DecRef}; }

Masks numbers_in(PyObject* bytes) {
    const char* first = checked(PyBytes_AsString(bytes));
    Masks numbers(PyBytes_Size(bytes) / sizeof(Mask));
    std::copy_n(first, numbers.size() * sizeof(Mask), reinterpret_cast<char*>(numbers.data()));
    return numbers;
}

Cells cells_in(PyObject* bytes) {
    const Masks numbers = numbers_in(bytes);
    return Cells(numbers.begin(), numbers.end());
}

template <class Items, class Convert>
PyObject* tuple_of(const Items& items, Convert convert) {
    Owned tuple = owned(PyTuple_New(items.size()));
    for (size_t at = 0; at < items.size(); ++at)
        PyTuple_SetItem(tuple.get(), at, checked(convert(items[at])));
    return tuple.release();
}

PyObject* to_python(const Masks& masks) { return tuple_of(masks, PyLong_FromUnsignedLongLong); }

template <class T>
constexpr const char* kName = nullptr;
template <>
constexpr const char* kName<Filter> = "sudoku_cp.kernel._trials.Filter";
template <>
constexpr const char* kName<Network> = "sudoku_cp.kernel._trials.Network";
template <>
constexpr const char* kName<Trial> = "sudoku_cp.kernel._trials.Trial";

template <class T>
const std::shared_ptr<T>& inside(PyObject* capsule) {
    return *static_cast<std::shared_ptr<T>*>(checked(PyCapsule_GetPointer(capsule, kName<T>)));
}

template <class T>
PyObject* capsule_of(std::shared_ptr<T> value) {
    auto held = std::make_unique<std::shared_ptr<T>>(std::move(value));
    const auto destroy = [](PyObject* own) { delete &inside<T>(own); };
    PyObject* capsule = checked(PyCapsule_New(held.get(), kName<T>, destroy));
    held.release();
    return capsule;
}

// Asks a function of a tuple of masks, which returns the narrower ones as bytes, or none.
struct Callback : Filter {
    Owned function;

    explicit Callback(PyObject* borrowed) : function(owned(Py_NewRef(borrowed))) {}

    Outcome narrow(Masks& masks, const Masks&) override {
        const Owned result = owned(PyObject_CallFunction(function.get(), "(N)", to_python(masks)));
        const Masks kept = numbers_in(result.get());
        if (kept.size() != masks.size()) return {false};
        for (size_t slot = 0; slot < masks.size(); ++slot) masks[slot] &= kept[slot];
        return {true};
    }
};

PyObject* py_filter(PyObject* args) {
    PyObject *own, *source;
    parse(args, "OO", &own, &source);
    const Cells cells = cells_in(own);
    require(!cells.empty());
    std::shared_ptr<Filter> filter;
    if (source == Py_None) {
        require(cells.size() <= 64);
        filter = std::make_shared<House>();
    } else if (PyBytes_Check(source)) {
        const auto* rows = reinterpret_cast<const uint8_t*>(PyBytes_AsString(source));
        const size_t size = PyBytes_Size(source);
        require(std::all_of(rows, rows + size, [](int digit) { return 0 < digit && digit <= 64; }));
        filter = std::make_shared<Table>(cells.size(), rows, size / cells.size());
    } else if (PyList_Check(source)) {
        const auto whole = std::make_shared<Parts>();
        for (int at = 0; at < PyList_Size(source); ++at) {
            whole->parts.push_back(inside<Filter>(PyList_GetItem(source, at)));
            for (size_t slot : whole->parts[at]->cells) require(slot < cells.size());
        }
        filter = whole;
    } else {
        filter = std::make_shared<Callback>(source);
    }
    filter->cells = cells;
    return capsule_of(filter);
}

PyObject* py_network(PyObject* args) {
    PyObject *masks, *peers, *filters;
    parse(args, "OO!O!", &masks, &PyList_Type, &peers, &PyList_Type, &filters);
    const auto network = std::make_shared<Network>();
    network->masks = numbers_in(masks);
    const size_t size = network->masks.size();
    const auto on_board = [&](const Cells& cells) {
        for (size_t cell : cells) require(cell < size);
        return cells;
    };
    network->sights.resize(size * size);
    for (size_t cell = 0; cell < size; ++cell) {
        network->peers.push_back(on_board(cells_in(checked(PyList_GetItem(peers, cell)))));
        for (int peer : network->peers.back()) network->sights[cell * size + peer] = true;
    }
    network->watchers.resize(size);
    for (int at = 0; at < PyList_Size(filters); ++at) {
        network->filters.push_back(inside<Filter>(PyList_GetItem(filters, at)));
        for (int cell : on_board(network->filters[at]->cells))
            network->watchers[cell].push_back(at);
    }
    return capsule_of(network);
}

PyObject* py_suppose(PyObject* args) {
    PyObject *within, *outer, *colours;
    unsigned cell;
    unsigned long long mask;
    parse(args, "OOO!IK", &within, &outer, &PyTuple_Type, &colours, &cell, &mask);
    const auto& network = inside<Network>(within);
    const Masks& masks = outer == Py_None ? network->masks : inside<Trial>(outer)->masks;
    require(cell < masks.size() && masks.size() == network->masks.size());
    Masks palette(PyTuple_Size(colours));
    for (size_t at = 0; at < palette.size(); ++at)
        palette[at] = PyLong_AsUnsignedLongLong(PyTuple_GetItem(colours, at));
    if (PyErr_Occurred()) throw Raised{};
    return capsule_of(std::make_shared<Trial>(network, masks, palette, cell, mask));
}

PyObject* py_follow(PyObject* args) {
    PyObject* capsule;
    unsigned most;
    parse(args, "OI", &capsule, &most);
    Trial& trial = *inside<Trial>(capsule);
    const int looks = trial.follow(most);
    return Py_BuildValue("iiN", looks, trial.candidate_count, PyBool_FromLong(trial.failure.kind));
}

PyObject* py_masks(PyObject* args) {
    PyObject* capsule;
    parse(args, "O", &capsule);
    return to_python(inside<Trial>(capsule)->masks);
}

PyObject* py_proof(PyObject* args) {
    PyObject *capsule, *wanted;
    parse(args, "OO", &capsule, &wanted);
    Trial& trial = *inside<Trial>(capsule);
    Masks needed = numbers_in(wanted);
    require(needed.size() == trial.masks.size());
    const auto loss = [](Loss each) {
        return Py_BuildValue("iK", each.cell, static_cast<unsigned long long>(each.digits));
    };
    const auto line = [&](const Line& each) {
        return Py_BuildValue("iiNNN", each.source.kind, each.source.index,
                             tuple_of(each.losses, loss), tuple_of(each.rests_on, loss),
                             PyBool_FromLong(each.is_silent));
    };
    Owned lines = owned(tuple_of(trial.proof(needed), line));
    return Py_BuildValue("ON", lines.get(), to_python(needed));
}

PyObject* py_length(PyObject* args) {
    PyObject* capsule;
    int most;
    parse(args, "Oi", &capsule, &most);
    Trial& trial = *inside<Trial>(capsule);
    Masks needed(trial.masks.size());
    long length = 0;
    for (const Line& line : trial.proof(needed, most)) length += !line.is_silent;
    return PyLong_FromLong(length);
}

template <PyObject* (*function)(PyObject*)>
PyObject* guarded(PyObject*, PyObject* args) {
    try {
        return function(args);
    } catch (const std::invalid_argument& error) {
        return PyErr_Format(PyExc_ValueError, "%s", error.what());
    } catch (const std::bad_alloc&) {
        return PyErr_NoMemory();
    } catch (const Raised&) {
        return nullptr;
    }
}

PyMethodDef methods[] = {
    {"filter", guarded<py_filter>, METH_VARARGS, nullptr},
    {"network", guarded<py_network>, METH_VARARGS, nullptr},
    {"suppose", guarded<py_suppose>, METH_VARARGS, nullptr},
    {"follow", guarded<py_follow>, METH_VARARGS, nullptr},
    {"masks", guarded<py_masks>, METH_VARARGS, nullptr},
    {"length", guarded<py_length>, METH_VARARGS, nullptr},
    {"proof", guarded<py_proof>, METH_VARARGS, nullptr},
    {},
};

PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "_trials", nullptr, 0, methods, nullptr, nullptr, nullptr, nullptr};

}  // namespace

PyMODINIT_FUNC PyInit__trials() { return PyModuleDef_Init(&definition); }
