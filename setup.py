"""Build the C++ kernel. Everything else is declared in pyproject.toml."""

from glob import glob

from setuptools import Extension, setup


def extension(folder: str) -> Extension:
    return Extension(
        f"sudoku_cp.kernel._{folder}",
        sources=sorted(glob(f"sudoku_cp/kernel/{folder}/*.cpp")),
        depends=sorted(glob(f"sudoku_cp/kernel/{folder}/*.hpp")),
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        extra_compile_args=["-std=c++17", "-O3", "-g0", "-fvisibility=hidden"],
        py_limited_api=True,
    )


setup(
    ext_modules=[extension(folder) for folder in ("classic", "chains", "general", "trials")],
    options={"build_ext": {"parallel": True}, "bdist_wheel": {"py_limited_api": "cp311"}},
)
