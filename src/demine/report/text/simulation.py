"""A simulation or a comparison, as text for a terminal."""

from collections.abc import Iterator

from demine.simulation import Comparison, Simulation
from demine.simulation.results import EARLIER, MIXED
from demine.support.wording import counted, joined

_CAUSES = {
    "forced_guess": "to forced guesses",
    "needless_guess": "to needless guesses",
    "mine": "to provable mines",
    "unjudged": "not judged",
}


def simulation_text(result: Simulation, games_asked: int) -> str:
    return _page(result, games_asked, [*_policy_lines(result), *_details(result)])


def comparison_text(result: Comparison, games_asked: int) -> str:
    first, second = result.first.policy, result.second.policy
    lines = [
        *_policy_lines(result.first),
        *_policy_lines(result.second),
        f"Wins that the other lost: {first} {result.only_first:,}, {second} {result.only_second:,}",
        *_difference_lines(result),
        *_details(result.first),
        *_details(result.second),
    ]
    return _page(result.first, games_asked, lines)


def _policy_lines(result: Simulation) -> Iterator[str]:
    yield f"{result.policy}: {_score(result)}"
    for part in result.revisions:
        yield f"  {counted(part.games, 'game')} by {_revision(part)}: {_score(part)}"


def _score(result: Simulation) -> str:
    wins = counted(result.wins, "win")
    if result.interval is None:
        return f"{wins}, with no rate, since more than one revision played these games"
    low, high = result.interval
    return (
        f"{wins}, {result.win_rate:.2%} (95% interval {low:.2%} to {high:.2%}), "
        f"{result.guesses_per_game:.2f} guesses a game"
    )


def _revision(result: Simulation) -> str:
    unnumbered = {EARLIER: "an earlier revision", MIXED: "mixed revisions"}
    return unnumbered.get(result.revision, f"revision {result.revision}")


def _difference_lines(result: Comparison) -> Iterator[str]:
    for part in result.revisions or (result,):
        if part.difference is None or part.interval is None:
            continue
        first, second = part.first, part.second
        low, high = (100 * bound for bound in part.interval)
        if low <= 0 <= high:
            verdict = "These games do not show which is stronger."
        else:
            verdict = f"The stronger is {(first if low > 0 else second).policy}."
        scope = (
            f" in {counted(first.games, 'game')}, {_revision(first)} against {_revision(second)}"
        )
        yield (
            f"Difference{scope if result.revisions else ''}: {100 * part.difference:+.2f} points "
            f"(95% interval {low:+.2f} to {high:+.2f}). {verdict}"
        )


def _details(result: Simulation) -> Iterator[str]:
    losses = [
        f"{count:,} {_CAUSES[verdict]}"
        for verdict, count in result.losses.items()
        if count or verdict != "unjudged"
    ]
    seconds = result.cpu_seconds_per_game
    cost = (
        ""
        if seconds is None
        else f"; {seconds * 1e3:,.{3 if seconds < 0.01 else 0}f} ms of CPU a game"
    )
    yield f"{result.policy} lost {joined(losses)}{cost}"
    if result.older_games:
        yield (
            f"An earlier revision of {result.policy} played "
            f"the first {counted(result.older_games, 'game')}."
        )


def _page(result: Simulation, games_asked: int, findings: list[str]) -> str:
    board = result.board
    games = counted(games_asked, "game")
    if result.games < games_asked:
        games = f"stopped after {result.games:,} of {games}"
    heading = (
        f"{board.width}x{board.height}, {counted(board.mines, 'mine')}, "
        f"{result.first_click} first click, seed {result.seed}: {games}"
    )
    if not result.games:
        return f"{heading}\n"
    speed = f"{result.games_per_second:,.1f} games a second, {result.seconds:,.1f} s in all"
    return "\n".join([heading, *findings, speed, ""])
