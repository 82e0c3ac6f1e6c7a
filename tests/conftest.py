import os
import signal

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A shell's background job ignores Ctrl-C, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)
# Tests start many Python processes, and each would compile the package again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


def pytest_itemcollected(item):
    marker = item.get_closest_marker("slow_except")
    if marker and not any(word in item.callspec.id for word in marker.args):
        item.add_marker("slow")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With SUDOKU_CP_NO_SKIPS, as in CI, a test that would skip fails."""
    report = yield
    if report.skipped and os.environ.get("SUDOKU_CP_NO_SKIPS"):
        report.outcome = "failed"
    return report
