"""What the parts of the site's build share: its folders, its cache and running a tool."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
PACKAGE = ROOT / "src" / "demine"
CACHE = ROOT / "build" / "site"


def cached(name: str, inputs: Iterable[bytes], make: Callable[[Path], object]) -> Path:
    """The file or folder that `make` writes, made only once for each set of `inputs`."""
    path = CACHE / f"{name}-{hashlib.sha256(b''.join(inputs)).hexdigest()[:16]}"
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            make(new := Path(scratch, name))
            if not path.exists():  # Another build may have been quicker.
                new.rename(path)
    return path


def run(program: str | Path, *arguments: str | Path, env: Mapping[str, str] | None = None) -> str:
    """Run a tool from the root of the repository, and give what it printed."""
    if (path := shutil.which(program)) is None:
        raise SystemExit(f"building the site needs {program}, which is not on the PATH")
    done = subprocess.run(
        [path, *arguments], cwd=ROOT, env=os.environ | dict(env or {}), stdout=subprocess.PIPE
    )
    if done.returncode:
        raise SystemExit(f"{program} failed, so the site was not built")
    return done.stdout.decode()
