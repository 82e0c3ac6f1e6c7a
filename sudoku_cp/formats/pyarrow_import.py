"""The library behind Parquet, which is an extra."""

from typing import Any

from ..core.errors import UsageError


def arrow() -> tuple[Any, Any]:
    """pyarrow, and its parquet module."""
    try:
        import pyarrow
        import pyarrow.parquet
    except ImportError:
        raise UsageError("Parquet needs pyarrow; run: pip install 'sudoku-cp[data]'") from None
    return pyarrow, pyarrow.parquet
