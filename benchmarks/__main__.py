"""Runs the benchmarks, and exits with 1 if any target is missed."""

import argparse
import platform
import subprocess
import sys
from importlib import import_module

from benchmarks.process import DEMINE

# Each is a module here with a `run()` that yields `Figure`s.
BENCHMARKS = [
    "analysis",
    "judge",
    "hints",
    "generate",
]


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(BENCHMARKS)}")
    names = parser.parse_args().names or BENCHMARKS
    if unknown := [name for name in names if name not in BENCHMARKS]:
        parser.error(f"no benchmark is named {unknown[0]!r}: choose from {', '.join(BENCHMARKS)}")

    version = subprocess.check_output([*DEMINE, "--version"], text=True).strip()
    print(f"{version}, Python {platform.python_version()}, {platform.platform()}")
    missed = []
    for name in names:
        print(f"\n{name}", flush=True)
        for figure in import_module(f"benchmarks.{name}").run():
            print(f"  {figure}", flush=True)
            if not figure.met:
                missed.append(figure.name)
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nEvery target is met.")
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
