"""The kernel's trials against plain Python, on random tables."""

from itertools import permutations, product
from random import Random

import pytest

from sudoku_cp.core.masks import bit, mask_of
from sudoku_cp.kernel import trials as kernel

CELLS, DIGITS = 6, range(1, 5)
FULL = mask_of(DIGITS)
NO_PEERS = [b""] * CELLS


def supported(rows, masks):
    fitting = [row for row in rows if all(bit(digit) & mask for digit, mask in zip(row, masks))]
    return tuple(map(mask_of, zip(*fitting))) or None


def settled(tables, masks):
    while True:
        before = list(masks)
        for cells, rows in tables:
            if not (kept := supported(rows, [masks[cell] for cell in cells])):
                return None
            for cell, mask in zip(cells, kept):
                masks[cell] = mask
        if masks == before:
            return tuple(masks)


def random_tables(rng):
    """Each allows every digit in every cell, so nothing follows before the assumption."""
    tables = []
    while len(tables) < 5:
        cells, share = rng.sample(range(CELLS), rng.randint(2, 4)), rng.choice([0.1, 0.4])
        rows = [row for row in product(DIGITS, repeat=len(cells)) if rng.random() < share]
        if supported(rows, [FULL] * len(cells)) == (FULL,) * len(cells):
            tables.append((cells, rows))
    return tables


def as_tables(tables):
    return [kernel.table(cells, b"".join(map(bytes, rows))) for cells, rows in tables]


def as_functions(tables):
    return [kernel.asking(cells, lambda m, rows=rows: supported(rows, m)) for cells, rows in tables]


def as_parts(tables):
    return [kernel.parts(range(CELLS), as_tables(tables))]


def suppose(filters, cell, mask, masks=(FULL,) * CELLS):
    return kernel.suppose(kernel.network(masks, NO_PEERS, filters), None, (), cell, mask)


@pytest.mark.parametrize("build", [as_tables, as_functions, as_parts])
def test_a_trial_ends_where_plain_propagation_does(build):
    rng, outcomes = Random(1), set()
    for _ in range(30):
        tables = random_tables(rng)
        for cell, digit in product(range(2), DIGITS):
            trial = suppose(build(tables), cell, bit(digit))
            _, count, has_failed = kernel.follow(trial, 1000)
            wanted = settled(tables, [bit(digit) if at == cell else FULL for at in range(CELLS)])
            assert (None if has_failed else kernel.masks(trial)) == wanted
            assert has_failed or count == sum(map(int.bit_count, wanted))
            assert not has_failed or kernel.length(trial, 1000) >= 2
            outcomes.add(has_failed)
    assert outcomes == {True, False}


def test_a_house_loses_no_way_to_fill_it():
    rng, rows, narrowed = Random(2), [*permutations(DIGITS)], 0
    for _ in range(300):
        masks = [rng.randint(1, FULL) for _ in range(CELLS)]
        trial = suppose([kernel.house(range(4))], 0, FULL, masks)
        has_failed, wanted = kernel.follow(trial, 1000)[2], supported(rows, masks)
        if wanted:
            assert not has_failed
            assert not any(mask & ~kept for mask, kept in zip(wanted, kernel.masks(trial)))
            narrowed += [*kernel.masks(trial)] != masks
    assert narrowed > 50


def test_an_error_in_a_function_comes_through():
    with pytest.raises(ZeroDivisionError):
        kernel.follow(suppose([kernel.asking([0], lambda _: 1 / 0)], 0, 1), 10)


@pytest.mark.parametrize(
    "call",
    [
        lambda: kernel.table([0], b"\0"),
        lambda: kernel.house([]),
        lambda: kernel.parts([0], [kernel.house([1])]),
        lambda: suppose([kernel.house([CELLS])], 0, 1),
        lambda: suppose([], CELLS, 1),
        lambda: kernel.proof(suppose([], 0, 1), b""),
    ],
)
def test_arguments_that_do_not_fit_the_board_are_refused(call):
    with pytest.raises(ValueError, match="does not fit"):
        call()
