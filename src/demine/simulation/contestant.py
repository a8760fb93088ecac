"""A policy entered in a simulation: built in, named as `module:function`, or a callable."""

import hashlib
import inspect
import pkgutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from demine.board import Cell
from demine.errors import DemineError, FormatError
from demine.play import policies
from demine.position import Position

Chooser: TypeAlias = Callable[[Position], Cell]
Policy: TypeAlias = str | Chooser


class PolicyError(DemineError):
    """A user's policy raised, or chose a cell that cannot be opened.

    It had been handed `position`, in game number `game` of `seed`.
    """

    game: int
    seed: int
    position: Position


@dataclass(frozen=True)
class Contestant:
    """A policy, with what tells it apart from other policies and from its own other versions.

    A policy given by name has no `function`: it travels by name, and each worker imports it.
    """

    name: str
    revision: str
    function: Chooser | None = None

    @property
    def is_built_in(self) -> bool:
        return self.function is None and self.name in policies.POLICIES

    @property
    def is_named(self) -> bool:
        """Whether the name says which policy this is. Two closures can share a name."""
        module, _, attribute = self.name.partition(":")
        named = getattr(sys.modules.get(module), attribute, None)
        return self.function is None or self.function is named

    def chooser(self) -> Chooser:
        return _imported(self.name) if self.function is None else self.function


def enter(policy: Policy) -> Contestant:
    """Check a policy, and note which version of it this process has."""
    if callable(policy):
        named = policy if hasattr(policy, "__qualname__") else type(policy)
        return Contestant(f"{named.__module__}:{named.__qualname__}", _fingerprint(policy), policy)
    if not isinstance(policy, str) or not (policy in policies.POLICIES or ":" in policy):
        raise FormatError(
            f"{policy!r} is not a policy: "
            f"choose {', '.join(policies.POLICIES)}, or your own as module:function"
        )
    if policy in policies.POLICIES:
        return Contestant(policy, str(policies.REVISION))
    return Contestant(policy, _fingerprint(_imported(policy)))


def describe(error: BaseException) -> str:
    """The error's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def _imported(name: str) -> Chooser:
    try:
        function: Chooser = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        hint = "; name a module, as in bots.mine:choose for bots/mine.py" if ".py:" in name else ""
        raise FormatError(f"cannot load the policy {name} ({describe(error)}){hint}") from error
    if not callable(function):
        raise FormatError(f"the policy {name} is a {type(function).__name__}, not a function")
    return function


def _fingerprint(function: Chooser) -> str:
    """A hash of the policy's module. A script holds the settings too, so there it is left out."""
    module = inspect.getmodule(function)
    try:
        source = inspect.getsource(module if module and module.__name__ != "__main__" else function)
    except (OSError, TypeError):
        return "unknown"
    return hashlib.sha256(source.encode()).hexdigest()[:16]
