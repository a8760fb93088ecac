"""The CPU time and peak memory of a whole process. Needs Linux or macOS."""

import os
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass

DEMINE = [sys.executable, "-m", "demine"]

# A child's peak memory starts from its parent's, so a bare interpreter stands in between.
_LAUNCHER = """
import os, sys
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ), 0)
code = os.waitstatus_to_exitcode(status)
print(f"\\n{code} {usage.ru_utime + usage.ru_stime} {usage.ru_maxrss}", file=sys.stderr)
"""
_MAXRSS_PER_MIB = 2**20 if sys.platform == "darwin" else 2**10


@dataclass(frozen=True)
class Process:
    output: bytes
    cpu_seconds: float
    peak_mib: float
    exit_code: int  # Minus the signal, if one ended it.


def run_process(
    command: list[str],
    stdin: bytes = b"",
    exits: tuple[int, ...] = (0,),
    settings: Mapping[str, str] | None = None,
) -> Process:
    """Run `command`, which must end with one of the codes in `exits`.

    `settings` are added to its environment.
    """
    launch = [sys.executable, "-S", "-c", _LAUNCHER, *command]
    environment = {**os.environ, **(settings or {})}
    done = subprocess.run(launch, input=stdin, env=environment, capture_output=True, check=True)
    messages, _, usage = done.stderr.decode().rstrip().rpartition("\n")
    code, seconds, peak = usage.split()
    if int(code) not in exits:
        raise RuntimeError(f"{' '.join(command)} ended with {code}, not one of {exits}: {messages}")
    return Process(done.stdout, float(seconds), int(peak) / _MAXRSS_PER_MIB, int(code))
