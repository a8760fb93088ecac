"""`demine serve`."""

import threading
import webbrowser
from importlib.util import find_spec

import click

from demine.cli import options
from demine.cli.streams import tell, write_result
from demine.errors import DemineError


@click.command("serve")
@options.number(
    "--port", "The port; 0 takes any free one.", 0, most=65535, default=8642, show_default=True
)
@click.option(
    "--host",
    metavar="ADDRESS",
    help="Listen here, as for a phone on the same network. The URL then has a token.",
)
@options.switch("--no-browser", description="Print the URL, but do not open it.")
@options.number("--budget", "The steps of work allowed for each analysis.")
def command(port: int, host: str | None, no_browser: bool, budget: int | None) -> None:
    """Open a page to analyse positions, play and review replays on."""
    if not all(map(find_spec, ("fastapi", "fastapi_swagger", "uvicorn"))):
        raise DemineError("the page needs the extra 'web': pip install 'demine[web]'")
    if host is not None and not host.strip():
        raise DemineError("--host needs an address, such as 0.0.0.0 for all of this machine's")
    from demine.web.server import serve

    def announce(urls: list[str]) -> None:
        write_result("".join(f"{url}\n" for url in urls))
        tell("serving the page; Ctrl-C stops it")
        if not no_browser:  # Opening some browsers waits until they close.
            threading.Thread(target=webbrowser.open, args=(urls[-1],), daemon=True).start()

    serve(host, port, budget, announce)
