"""Compiles the kernels: every module that has a .pxd file beside it."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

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
# Cython's memoryview support is most of a small kernel's C, so one module holds it for them all.
RUNTIME = "demine._cython_runtime"


class BuildKernels(build_ext):
    """Runs Cython only when there is something to build, and not for metadata or an sdist."""

    def run(self) -> None:
        c_files = translate(self.extensions, "build/cython")
        for extension in self.extensions:
            extension.sources = c_files[extension.name]
        super().run()


def translate(kernels: list[Extension], folder: str) -> dict[str, list[str]]:
    """Write each kernel as C in `folder`, and give its files. The site's build uses this too."""
    translations = cythonize(
        kernels,
        build_dir=folder,
        include_path=["src"],
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=RUNTIME,
        nthreads=os.cpu_count(),
        cache="CYTHON_CACHE_DIR" in os.environ,
    )
    return {translation.name: translation.sources for translation in translations}


def extensions() -> list[Extension]:
    sources = {RUNTIME: []}
    for declarations in sorted(Path("src").rglob("*.pxd")):
        module = ".".join(declarations.with_suffix("").parts[1:])
        sources[module] = [declarations.with_suffix(".py").as_posix()]
    # Optional, because with no C compiler the same source runs as plain Python.
    return [
        Extension(module, files, extra_compile_args=COMPILER_FLAGS, optional=True)
        for module, files in sources.items()
    ]


if __name__ == "__main__":  # Cython's worker processes may import this file.
    setup(
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildKernels},
        options={"build_ext": {"parallel": os.cpu_count()}},
    )
