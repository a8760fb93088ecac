"""Checks every script that is not in exempt.txt: `python -m browser.lint`.

Biome lints them all. TypeScript's checker reads the JSDoc of those that are not tests.
"""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

_TOOLS = ROOT / "node_modules" / ".bin"
_SCRIPTS = ("*.js", "*.mjs", "*.cjs", "*.ts")
_DIAGNOSTIC = re.compile(r"^\S.*\n(?: .*\n)*", re.MULTILINE)  # Its further lines are indented.


def main() -> int:
    exempt = set((ROOT / "browser" / "exempt.txt").read_text().splitlines()[1:])
    listed = _output("git", "ls-files", "--cached", "--others", "--exclude-standard", *_SCRIPTS)
    scripts = {name for name in listed.splitlines() if (ROOT / name).exists()}
    faults = [f"browser/exempt.txt: {name} is gone\n" for name in sorted(exempt - scripts)]
    # The checker follows imports into the exempt scripts, so what it says of them is dropped here.
    found = _DIAGNOSTIC.findall(_output(_TOOLS / "tsc", "--pretty", "false"))
    faults += [fault for fault in found if fault.partition("(")[0] not in exempt]
    print(*faults, sep="", end="")
    biome = [_TOOLS / "biome", "check", "--error-on-warnings", "biome.json", *(scripts - exempt)]
    return int(subprocess.run(biome, cwd=ROOT, check=False).returncode != 0 or bool(faults))


def _output(*command: str | Path) -> str:
    """A program that fails with no output has crashed, which must not pass for a clean result."""
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True, check=False)
    if not done.stdout:
        done.check_returncode()
    return done.stdout


if __name__ == "__main__":
    sys.exit(main())
