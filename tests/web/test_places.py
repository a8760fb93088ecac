"""Slow jobs hold up nothing, are few at a time, and can be stopped.

A slow job here is one that never ends unless it is let go, so no outcome depends on timing.
"""

import asyncio
import os
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from demine import DemineError, ImpossiblePosition, LimitExceeded, Position, analyze
from demine.service.messages import Busy
from demine.web.api import run_while_awaited
from demine.web.places import MOST_WAITING, QUICK_PLACES, SLOW_PLACES, Places

pytestmark = pytest.mark.large


def held_job(folder):
    """A job that leaves its process ID in `folder`, and ends once a file named go is there."""
    source = f"""
import os, pathlib, time
folder = pathlib.Path({str(folder)!r})
(folder / f"{{os.getpid()}}.pid").touch()
while not (folder / "go").exists():
    time.sleep(0.01)
"""
    return partial(exec, source, {})


def running(folder):
    return [file for file in folder.glob("*.pid") if psutil.pid_exists(int(file.stem))]


async def until(condition):
    while not condition():
        await asyncio.sleep(0.01)


def run(scenario, quick_seconds):
    async def main():
        places = Places(["demine.web.places"], quick_seconds)
        try:
            await asyncio.wait_for(scenario(places), 120)
        finally:
            places.close()

    asyncio.run(main())


def test_quick_jobs_share_a_process_and_keep_their_errors():
    async def scenario(places):
        first = await places.run(os.getpid)
        with pytest.raises(ImpossiblePosition) as caught:
            await places.run(partial(analyze, Position.parse("3x1x1\n1H0")))
        assert caught.value.clues == {(0, 0), (0, 2)}
        assert await places.run(os.getpid) == first != os.getpid()

    run(scenario, quick_seconds=120)


def test_many_slow_jobs_hold_up_no_quick_one_and_all_end(tmp_path):
    async def scenario(places):
        count = QUICK_PLACES + SLOW_PLACES
        slow = [asyncio.create_task(places.run(held_job(tmp_path))) for _ in range(count)]
        await asyncio.sleep(0)
        # On a stalled machine a quick job can be taken for a slow one, so offer it again.
        while True:
            quick = asyncio.create_task(places.run(partial(sum, [1, 2])))
            if (await asyncio.wait([quick], timeout=20))[0]:
                break
            quick.cancel()
        assert quick.result() == 3
        await until(lambda: len(running(tmp_path)) == SLOW_PLACES)
        assert not any(job.done() for job in slow)
        (tmp_path / "go").touch()
        assert await asyncio.gather(*slow) == [None] * count

    run(scenario, quick_seconds=0.4)


def test_the_queue_of_slow_jobs_is_bounded(tmp_path):
    async def scenario(places):
        count = SLOW_PLACES + MOST_WAITING + 1
        jobs = [asyncio.create_task(places.run(held_job(tmp_path))) for _ in range(count)]
        (refused,), waiting = await asyncio.wait(jobs, return_when=asyncio.FIRST_COMPLETED)
        assert isinstance(refused.exception(), Busy)
        places.close()
        errors = await asyncio.gather(*waiting, return_exceptions=True)
        assert {type(error) for error in errors} == {Busy}

    run(scenario, quick_seconds=0)


@pytest.mark.parametrize("quick_seconds", [0, 120])
def test_cancelling_a_job_ends_its_process(tmp_path, quick_seconds):
    async def scenario(places):
        job = asyncio.create_task(places.run(held_job(tmp_path)))
        await until(lambda: running(tmp_path))
        job.cancel()
        await until(lambda: not running(tmp_path))
        assert await places.run(int) == 0

    run(scenario, quick_seconds)


def test_work_stops_when_its_client_leaves(tmp_path):
    async def scenario(places):
        leaves_once_it_runs = SimpleNamespace(receive=lambda: until(lambda: running(tmp_path)))
        with pytest.raises(DemineError, match="stopped waiting"):
            await run_while_awaited(places, leaves_once_it_runs, held_job(tmp_path))
        await until(lambda: not running(tmp_path))

    run(scenario, quick_seconds=0)


def test_a_process_that_died_while_idle_is_replaced_unseen():
    async def scenario(places):
        first = await places.run(os.getpid)
        psutil.Process(first).kill()
        await until(lambda: not psutil.pid_exists(first))
        assert await places.run(os.getpid) != first

    run(scenario, quick_seconds=120)


def test_a_process_that_dies_fails_only_its_own_job():
    async def scenario(places):
        with pytest.raises(LimitExceeded, match="stopped"):
            await places.run(partial(os._exit, 1))
        assert await places.run(int) == 0

    run(scenario, quick_seconds=120)
