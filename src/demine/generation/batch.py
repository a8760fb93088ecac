"""Many layouts, streamed in order, from one process or several."""

from collections.abc import Generator
from functools import partial

from demine.board import Board, Cell
from demine.generation.request import BbbvRange, Request
from demine.generation.search import LayoutSearch
from demine.layout import Layout
from demine.support.batches import check_count, in_order, local_workers, usable_cores


def generate_many(
    board: str | Board,
    *,
    count: int,
    seed: int | None = None,
    start: Cell | None = None,
    grade: str | None = None,
    method: str = "auto",
    budget: int | None = None,
    bbbv: BbbvRange | int | None = None,
    jobs: int | None = 1,
) -> Generator[Layout, None, None]:
    """`count` layouts as from `generate`, each as soon as it is made; the first is the same one.

    They do not depend on `jobs`, the most processes to use: None is one for each core.
    The budget is for each layout.
    """
    request = Request.checked(
        board, seed=seed, start=start, grade=grade, method=method, budget=budget, bbbv=bbbv
    )
    count = check_count(count, "layouts", least=0)
    jobs = min(usable_cores(), count, count if jobs is None else check_count(jobs, "jobs"))
    if jobs <= 1:
        return _layouts(request, range(count))
    workers = local_workers(partial(_layouts, request), jobs, lambda _: "generating")
    return in_order(workers, range(count))


def _layouts(request: Request, numbers: range) -> Generator[Layout, None, None]:
    search = LayoutSearch(request)
    return (search.layout(number) for number in numbers)
