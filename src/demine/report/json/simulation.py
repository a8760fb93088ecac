"""A simulation or a comparison as JSON."""

from demine.report.json.common import VERSION
from demine.simulation import Comparison, Simulation


def simulation_json(result: Simulation, games_asked: int) -> dict[str, object]:
    return {
        "version": VERSION,
        "board": str(result.board),
        "first_click": result.first_click,
        "seed": result.seed,
        "games": result.games,
        "complete": result.games == games_asked,
        **_policy_json(result),
        "seconds": result.seconds,
        "games_per_second": result.games_per_second,
    }


def comparison_json(result: Comparison, games_asked: int) -> dict[str, object]:
    comparisons = [
        {
            "games": part.first.games,
            "revision": part.first.revision,
            "against_revision": part.second.revision,
            **_difference_json(part),
        }
        for part in result.revisions
    ]
    return {
        **simulation_json(result.first, games_asked),
        "against": _policy_json(result.second),
        **_difference_json(result),
        **({"comparisons": comparisons} if comparisons else {}),
    }


def _difference_json(result: Comparison) -> dict[str, object]:
    return {
        "only_first": result.only_first,
        "only_second": result.only_second,
        "difference": result.difference,
        "difference_interval": result.interval,
    }


def _policy_json(result: Simulation) -> dict[str, object]:
    parts = [
        {"revision": part.revision, "games": part.games, **_policy_json(part)}
        for part in result.revisions
    ]
    revisions = {"revision": result.revision, "revisions": parts} if result.older_games else {}
    return {
        "policy": result.policy,
        "wins": result.wins,
        "win_rate": result.win_rate,
        "interval": result.interval,
        "guesses": result.guesses,
        "guesses_per_game": result.guesses_per_game,
        "losses": result.losses,
        "cpu_seconds_per_game": result.cpu_seconds_per_game,
        "older_games": result.older_games,
        **revisions,
    }
