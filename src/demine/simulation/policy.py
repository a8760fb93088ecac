"""A policy as a simulation takes it: built in, named as `module:function`, or a callable."""

import hashlib
import inspect
import pkgutil
import sys
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from types import ModuleType
from typing import TypeAlias

from demine.board import Cell
from demine.errors import DemineError, FormatError
from demine.play import policies
from demine.position import Position

PolicyFunction: TypeAlias = Callable[[Position], Cell | Iterable[Cell]]
Policy: TypeAlias = str | PolicyFunction


class PolicyError(DemineError):
    """A user's policy raised, or chose a cell that cannot be opened.

    It had been handed `position`, in game number `game` of `seed`.
    """

    game: int
    seed: int
    position: Position


@dataclass(frozen=True)
class VersionedPolicy:
    """A policy, with what tells it apart from other policies and from its own other versions.

    A policy given by name has no `function`: it travels by name, and each worker imports it.
    """

    name: str
    revision: str
    function: PolicyFunction | None = None

    @property
    def is_built_in(self) -> bool:
        return self.function is None and self.name in policies.POLICIES

    @property
    def is_named(self) -> bool:
        """Whether the name says which policy this is. Two closures can share a name."""
        module, _, attribute = self.name.partition(":")
        named = getattr(sys.modules.get(module), attribute, None)
        return self.function is None or self.function is named

    def follows(self, revision: str) -> bool:
        """Whether this is a built-in policy, and `revision` an earlier one of it."""
        return self.is_built_in and revision in map(str, range(int(self.revision)))

    def chooser(self) -> PolicyFunction:
        return _imported(self.name) if self.function is None else self.function


def identify(policy: Policy) -> VersionedPolicy:
    """Check a policy, and note which version of it this process has."""
    if callable(policy):
        inner = _unbound(policy)
        named = inner if hasattr(inner, "__qualname__") else type(inner)
        return VersionedPolicy(
            f"{named.__module__}:{named.__qualname__}", _fingerprint(policy), policy
        )
    if not isinstance(policy, str) or not (policy in policies.POLICIES or ":" in policy):
        raise FormatError(
            f"{policy!r} is not a policy: "
            f"choose {', '.join(policies.POLICIES)}, or your own as module:function"
        )
    if policy in policies.POLICIES:
        return VersionedPolicy(policy, str(policies.REVISIONS[policy]))
    function = _imported(policy)
    return VersionedPolicy(
        policy, _fingerprint(function, sys.modules.get(policy.partition(":")[0]))
    )


def describe(error: BaseException) -> str:
    """The error's type and message, on one line."""
    return " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")


def _imported(name: str) -> PolicyFunction:
    try:
        function: PolicyFunction = pkgutil.resolve_name(name)
    except (Exception, SystemExit) as error:  # Importing runs the user's code.
        hint = "; leave out .py, as in bots.mine:choose for bots/mine.py" if ".py:" in name else ""
        raise FormatError(f"cannot load the policy {name} ({describe(error)}){hint}") from error
    if not callable(function):
        raise FormatError(
            f"the policy {name} is not a function: its type is {type(function).__name__}"
        )
    return function


def _unbound(function: PolicyFunction) -> PolicyFunction:
    """The function behind a `partial`, which has neither a name nor a module of its own."""
    return function.func if isinstance(function, partial) else function


def _fingerprint(function: PolicyFunction, named_in: ModuleType | None = None) -> str:
    """A hash of the module that defines the policy, and of the one that it is named in.

    A script holds the run's settings too, so there only the function counts.
    """
    function = _unbound(function)
    modules = dict.fromkeys(filter(None, [inspect.getmodule(function), named_in]))
    parts = [function if module.__name__ == "__main__" else module for module in modules]
    source = "".join(map(_source, parts or [function]))
    return hashlib.sha256(source.encode()).hexdigest()[:16] if source else "unknown"


def _source(code: PolicyFunction | ModuleType) -> str:
    try:
        return inspect.getsource(code)
    except (OSError, TypeError):  # Compiled, or typed at a prompt.
        return ""
