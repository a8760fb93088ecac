"""The contest problems: whole processes against the judges' limits, and growth with the input."""

from collections.abc import Iterator
from functools import partial

from benchmarks.cases import CASES
from benchmarks.figure import Figure, cpu_seconds
from benchmarks.process import DEMINE, run_process
from demine import judge

TIME_LIMITS = {"oyster": 2, "doge": 1, "count": 1}
MEMORY_LIMIT_MIB = 64


def run() -> Iterator[Figure]:
    for case in sorted((CASES / "judge").glob("*.in")):
        problem = case.stem.split("-")[0]
        done = run_process([*DEMINE, "judge", problem], case.read_bytes())
        if done.output != case.with_suffix(".out").read_bytes():
            raise RuntimeError(f"the output for {case.name} is wrong")
        yield Figure(f"{case.stem}, time", done.cpu_seconds, "s", at_most=TIME_LIMITS[problem])
        yield Figure(f"{case.stem}, memory", done.peak_mib, "MiB", at_most=MEMORY_LIMIT_MIB)
    yield growth("oyster-full-size", copies=10)
    yield growth("doge-mixed", copies=40)
    yield growth("count-large", copies=20)


def growth(case: str, copies: int) -> Figure:
    """Timed within this process, since the cost of starting one would flatter the ratio."""
    solve = getattr(judge, case.split("-")[0])
    boards, _, body = (CASES / "judge" / f"{case}.in").read_text().partition("\n")
    few, many = (
        cpu_seconds(partial(solve, f"{int(boards) * times}\n{body * times}"), rounds=5)
        for times in (copies, 10 * copies)
    )
    note = f"{int(boards) * copies * 10} boards in {many:.2f} s"
    return Figure(f"{case}, ten times the boards", many / few, "times", at_most=13, note=note)
