"""Compiles the kernels: every module that has a .pxd file beside it."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

DIRECTIVES = {
    "language_level": 3,
    "infer_types": True,
    "cdivision": True,
    # The uncompiled test run checks every index instead.
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
}
# Fused multiply-add would round differently by processor, and a seed must replay anywhere.
COMPILER_FLAGS = [] if os.name == "nt" else ["-O3", "-g0", "-ffp-contract=off"]

kernels = cythonize(
    [
        Extension(
            ".".join(declarations.with_suffix("").parts[1:]),
            [declarations.with_suffix(".py").as_posix()],
            extra_compile_args=COMPILER_FLAGS,
        )
        for declarations in sorted(Path("src").rglob("*.pxd"))
    ],
    build_dir="build/cython",
    include_path=["src"],
    compiler_directives=DIRECTIVES,
)
for kernel in kernels:
    kernel.optional = True  # With no C compiler, the same source runs as plain Python.

setup(ext_modules=kernels, options={"build_ext": {"parallel": os.cpu_count()}})
