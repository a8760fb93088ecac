"""Keeps a second run off a file. The system drops a lock when its process ends, in any way."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from demine.errors import DemineError


@contextmanager
def claiming(path: Path) -> Iterator[None]:
    """The lock is on a hidden file beside `path`, because each save replaces a checkpoint."""
    import filelock  # It is slow to load, and most runs keep no files.

    target = Path(os.path.realpath(path))
    token = target.with_name(f".{target.name}.lock")
    with ExitStack() as held:
        try:
            if target.parent.is_dir():  # Or filelock would make the folder.
                held.enter_context(filelock.FileLock(token, timeout=0, fallback_to_soft=False))
                held.callback(_remove, token)
        except filelock.Timeout:
            raise DemineError(
                f"{path} is in use by another run: stop that one, or name another file"
            ) from None
        except OSError:  # Some clusters' file systems have no locks, which is no reason not to run.
            pass
        yield


def _remove(token: Path) -> None:
    with suppress(OSError):
        token.unlink()
