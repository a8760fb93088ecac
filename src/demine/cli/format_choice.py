"""The format that `--to` and `--json` ask for between them."""

from demine.errors import DemineError


def chosen_format(to: str | None, as_json: bool) -> str | None:
    """The name in lower case, which may be of no format. None if neither option is given."""
    if to is None:
        return "json" if as_json else None
    if as_json and to.lower() != "json":
        raise DemineError(f"--json means --to json, so it cannot go with --to {to}")
    return to.lower()
