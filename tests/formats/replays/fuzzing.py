"""Seeded cuts and mutations of replays: each must give a review or a `DemineError`.

    python -m tests.formats.replays.fuzzing ROUNDS [FILE...]

It tries ROUNDS of them on a game in every format, and on each FILE. Needs Linux, for its caps.
"""

import random
import resource
import signal
import sys
from collections import Counter
from pathlib import Path

from demine import DemineError, review
from demine.formats.replays import recognises
from demine.report.json.common import json_line
from demine.report.json.review import review_json
from tests.coach.recording import WRITERS, played

MOST_SECONDS = 20  # Of CPU time, for one file.
MOST_MORE_MEMORY = 500 * 2**20


def mutated(data, chance):
    """Half of the changes fall on the first bytes, which say the most."""
    data = bytearray(data)
    for _ in range(chance.choice([1, 1, 1, 2, 5, 20])):
        at = chance.randrange(min(len(data), chance.choice([100, len(data)])) + 1)
        length = chance.choice([1, 1, 2, 4, 64])
        change = chance.choice(["cut", "drop", "insert", "repeat", *["random", "extreme"] * 3])
        if change == "cut":
            del data[at:]
        elif change == "drop":
            del data[at : at + length]
        elif change == "insert":
            data[at:at] = chance.randbytes(length)
        elif change == "repeat":
            data[at:at] = data[at : at + length] * chance.choice([1, 50])
        elif change == "random":
            data[at : at + length] = chance.randbytes(length)
        else:
            data[at : at + length] = bytes([chance.choice(b"\0\1\x7f\x80\xff9-\n")]) * length
    return bytes(data)


def cap_memory():
    in_use = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (in_use + MOST_MORE_MEMORY,) * 2)


def out_of_time(*_):
    raise TimeoutError


def main(rounds, *paths):
    samples = {f"game.{kind}": write(played("8x8x10", 1)) for kind, write in WRITERS.items()}
    samples |= {
        f"{Path(path).parent.name}-{Path(path).name}": Path(path).read_bytes() for path in paths
    }
    signal.signal(signal.SIGPROF, out_of_time)
    cap_memory()
    tally = Counter()
    for name, sample in samples.items():
        for seed in range(int(rounds)):
            data = mutated(sample, random.Random(f"{name} {seed}"))
            signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
            try:
                recognises(data)
                json_line(review_json(review(data, name=name), name))
                tally["reviewed"] += 1
            except DemineError:
                tally["refused"] += 1
            except BaseException as error:
                error.add_note(f"on {name}, with seed {seed}")
                raise
    signal.setitimer(signal.ITIMER_PROF, 0)
    print(f"{tally['reviewed']} reviewed, {tally['refused']} refused")


if __name__ == "__main__":
    main(*sys.argv[1:])
