"""Prints the lowest version that pyproject.toml allows of each library that demine runs with."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text())["project"]
extras = (needs for name, needs in project["optional-dependencies"].items() if name != "dev")
for needs in (project["dependencies"], *extras):
    print(*(need.replace(">=", "==") for need in needs), sep="\n")
