"""Whatever the damage, a reader gives puzzles or an error that is meant for the user."""

import random

import pytest
from damage import READERS, open_damaged, write_damaged

pytestmark = pytest.mark.filterwarnings("ignore")


@pytest.mark.parametrize("count", [10, pytest.param(150, marks=pytest.mark.slow)])
@pytest.mark.parametrize("reader", READERS)
def test_only_our_errors_come_out(reader, count, tmp_path):
    for seed in range(count):
        rng = random.Random(f"{reader}/{seed}")
        open_damaged(reader, rng, write_damaged(reader, rng, tmp_path))
