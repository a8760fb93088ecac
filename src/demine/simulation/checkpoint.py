"""The checkpoint file: a run's settings, and its totals over games 0 to n - 1."""

import json
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import pairwise
from pathlib import Path
from typing import Any

from demine.errors import DemineError, FormatError, LimitExceeded
from demine.play.policies import POLICIES
from demine.simulation.batch import Score, Tally
from demine.simulation.results import EARLIER, MIXED
from demine.simulation.settings import Settings
from demine.simulation.totals import Milestone, Totals
from demine.support.files import MIB, read_capped, write_atomically
from demine.support.output_kinds import CHECKPOINT
from demine.support.outputs import holds_another_kind

FORMAT = "demine checkpoint"
VERSION = 3

_SETTING_NAMES = {
    "board": "board",
    "seed": "seed",
    "first_click": "first click",
    "policies": "policy",
}


_BETWEEN_POLICIES = " against "


@dataclass(frozen=True)
class Checkpoint:
    settings: dict[str, str]
    totals: Totals

    @property
    def seed(self) -> int:
        return int(Decimal(self.settings["seed"]))


def resume(path: Path, saved: Checkpoint, settings: Settings, games: int) -> Totals:
    """The totals to go on from. A checkpoint that is not the start of this run is refused."""
    wanted, totals = _settings_record(settings), saved.totals
    for key, name in _SETTING_NAMES.items():
        if saved.settings[key] != wanted[key]:
            raise _refusal(
                path, f"is from a run whose {name} is {saved.settings[key]}, not {wanted[key]}"
            )
    revisions = saved.settings["revisions"].split(_BETWEEN_POLICIES)
    if not len(settings.policies) == len(revisions) == len(totals.older_games):
        raise _refusal(path, "is damaged")
    if totals.tally.games > games:
        raise _refusal(path, f"already holds {totals.tally.games} games, more than {games}")
    older_games = list(totals.older_games)
    for at, (policy, revision) in enumerate(zip(settings.policies, revisions, strict=True)):
        if policy.follows(revision):
            older_games[at] = totals.tally.games
            totals = totals.with_milestone(tuple(revisions))
        elif revision != policy.revision:
            cause = f"is from a run whose policy version is {revision}, not {policy.revision}"
            raise _refusal(path, cause)
    return replace(totals, older_games=tuple(older_games))


def write_checkpoint(path: Path, settings: Settings, totals: Totals) -> None:
    record = {
        "format": FORMAT,
        "version": VERSION,
        "settings": _settings_record(settings),
        "tally": _tally_record(totals.tally),
        "older_games": totals.older_games,
        "untimed_games": totals.untimed_games,
        "seconds": totals.seconds,
        "milestones": [
            {"revisions": revisions, "tally": _tally_record(tally), "seconds": seconds}
            for revisions, tally, seconds in totals.milestones
        ],
    }
    try:
        write_atomically(path, json.dumps(record) + "\n")
    except OSError as error:
        raise DemineError(f"cannot write the checkpoint {path}: {error.strerror}") from error


def read_checkpoint(path: Path, force: bool) -> Checkpoint | None:
    """What `path` holds. None if it is missing or empty, or with `force` if it is no checkpoint."""
    if not path.exists() or (force and holds_another_kind(path, CHECKPOINT)):
        return None
    if not path.is_file():
        raise _refusal(path, "is not a regular file")
    try:
        with path.open("rb") as stream:
            content = read_capped(stream, MIB)
        if not content:
            return None
        record = json.loads(content)
    except OSError as error:
        raise DemineError(f"cannot read the checkpoint {path}: {error.strerror}") from error
    except (ValueError, RecursionError, LimitExceeded):
        record = None
    if not isinstance(record, dict) or record.get("format") != FORMAT:
        raise _refusal(path, "is not a checkpoint, or is damaged")
    if (found := record.get("version")) not in (1, 2, VERSION):
        raise _refusal(path, f"has format version {found!r}, and this demine reads 1 to {VERSION}")
    try:
        if found == 1:
            record = _from_version_1(record)
        return _parse(record if found == VERSION else _from_version_2(record))
    except (KeyError, TypeError, ValueError, OverflowError):
        raise _refusal(path, "is damaged") from None


def _settings_record(settings: Settings) -> dict[str, str]:
    for policy in settings.policies:
        if not policy.is_named:
            raise DemineError(
                f"a checkpoint cannot tell {policy.name} from other policies of that name: "
                "use a function defined at the top level of a module"
            )
    return {
        "board": str(settings.board),
        "seed": settings.seed_digits,
        "first_click": settings.first_click,
        "policies": _BETWEEN_POLICIES.join(policy.name for policy in settings.policies),
        "revisions": _BETWEEN_POLICIES.join(policy.revision for policy in settings.policies),
    }


def _tally_record(tally: Tally) -> dict[str, object]:
    by_policy = dict(zip(Score._fields, zip(*tally.scores, strict=True), strict=True))
    return {"games": tally.games, "won_by_all": tally.won_by_all, **by_policy}


def _from_version_1(record: dict[str, Any]) -> dict[str, Any]:
    """It has no verdicts and no CPU time. But a built-in policy loses only to forced guesses."""
    tally, names = record["tally"], str.split(record["settings"]["policies"], _BETWEEN_POLICIES)
    zeros = [0] * len(tally["wins"])
    unjudged = [
        0 if name in POLICIES else tally["games"] - wins
        for name, wins in zip(names, tally["wins"], strict=True)
    ]
    added = {"needless_guess": zeros, "mine": zeros, "unjudged": unjudged, "cpu_seconds": zeros}
    return record | {"tally": tally | added, "older_games": zeros, "untimed_games": tally["games"]}


def _from_version_2(record: dict[str, Any]) -> dict[str, Any]:
    """It counts the games that an earlier revision played, but does not keep their wins apart."""
    tally, older_games = record["tally"], record["older_games"]
    latest = str.split(record["settings"]["revisions"], _BETWEEN_POLICIES)
    revisions = [
        revision if not older else EARLIER if older == tally["games"] else MIXED
        for revision, older in zip(latest, older_games, strict=True)
    ]
    milestone = {"revisions": revisions, "tally": tally, "seconds": record["seconds"]}
    return record | {"milestones": [milestone] if any(older_games) else []}


def _parse(record: dict[str, Any]) -> Checkpoint:
    settings = {key: str.strip(record["settings"][key]) for key in (*_SETTING_NAMES, "revisions")}
    milestones = tuple(
        Milestone(tuple(map(str.strip, one["revisions"])), _tally(one), float(one["seconds"]))
        for one in list.copy(record["milestones"])
    )
    totals = Totals(
        _tally(record),
        tuple(record["older_games"]),
        record["untimed_games"],
        float(record["seconds"]),
        milestones,
    )
    if not (settings["seed"].removeprefix("-").isdecimal() and _is_possible(totals)):
        raise ValueError
    return Checkpoint(settings, totals)


def _tally(record: dict[str, Any]) -> Tally:
    counts = record["tally"]
    scores = tuple(map(Score._make, zip(*(counts[key] for key in Score._fields), strict=True)))
    return Tally(counts["games"], counts["won_by_all"], scores)


def _is_possible(totals: Totals) -> bool:
    policies, milestones = len(totals.older_games), totals.milestones
    tallies = [Tally.empty(policies), *(one.tally for one in milestones), totals.tally]
    times = [0, *(one.seconds for one in milestones), totals.seconds, 2**80]
    first_games = [totals.untimed_games, *totals.older_games]
    return (
        all(_is_possible_tally(later - earlier) for earlier, later in pairwise(tallies))
        and all(earlier <= later for earlier, later in pairwise(times))
        and all(type(count) is int and 0 <= count <= totals.tally.games for count in first_games)
        and all(len(one.revisions) == policies for one in milestones)
        and max(totals.older_games) <= tallies[-2].games
    )


def _is_possible_tally(tally: Tally) -> bool:
    scores = tally.scores
    counts = [tally.games, tally.won_by_all, *(count for one in scores for count in one[:-1])]
    wins = [one.wins for one in scores]
    return (
        all(type(count) is int and 0 <= count < 2**80 for count in counts)
        and all(0 <= one.cpu_seconds < 2**80 for one in scores)
        and all(one.losses(tally.games)["forced_guess"] >= 0 for one in scores)
        and tally.games - sum(tally.games - won for won in wins) <= tally.won_by_all <= min(wins)
    )


def _refusal(path: Path, cause: str) -> FormatError:
    return FormatError(f"{path} {cause}. It is left as it is: name another file to start afresh")
