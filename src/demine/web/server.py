"""Listening: the socket, the addresses to open, and a clean stop."""

import ipaddress
import secrets
import signal
import socket
from collections.abc import Callable

import psutil
import uvicorn

from demine.errors import DemineError
from demine.service import ROUTES, Service
from demine.support.budget import DEFAULT_BUDGET, Meter
from demine.web.app import create_app
from demine.web.guards import Access
from demine.web.places import SLOW_PLACES, Places

SERVER_BUDGET = DEFAULT_BUDGET // SLOW_PLACES
"""The slow requests together then need no more memory than one command may."""


def serve(
    host: str | None, port: int, budget: int | None, on_ready: Callable[[list[str]], None]
) -> None:
    """Serve until interrupted. Any `host` calls for a token. `on_ready` gets the page's URLs."""
    access = Access("127.0.0.1") if host is None else Access(host, secrets.token_urlsafe(16))
    places = Places([route.module for route in ROUTES.values()])
    budget = SERVER_BUDGET if budget is None else Meter(budget).budget
    config = uvicorn.Config(
        create_app(Service(budget, "demine serve --budget N"), places, access),
        log_level="error",  # Lower levels would print what clients send.
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        timeout_graceful_shutdown=3,
    )
    # uvicorn raises the signal again once it has stopped, and Python must still clear up.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _listen(access.host, port) as listener:
        address, port = listener.getsockname()[:2]
        urls = page_urls(address, port, access.token)
        _Server(config, places, lambda: on_ready(urls)).run([listener])


def page_urls(address: str, port: int, token: str | None) -> list[str]:
    """One for each address that the server answers on, with loopback last."""
    bound = ipaddress.ip_address(address)
    addresses = [bound]
    if bound.is_unspecified:
        family = socket.AF_INET6 if bound.version == 6 else socket.AF_INET
        found = (entry for entries in psutil.net_if_addrs().values() for entry in entries)
        ours = (ipaddress.ip_address(entry.address) for entry in found if entry.family == family)
        addresses = [each for each in ours if not each.is_link_local]
        addresses.sort(key=lambda each: each.is_loopback)
    query = f"?token={token}" if token else ""
    hosts = (f"[{each}]" if each.version == 6 else str(each) for each in addresses)
    return [f"http://{host}:{port}/{query}" for host in hosts]


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except (OSError, TypeError) as error:  # TypeError is for a name that cannot be encoded.
        cause = (getattr(error, "strerror", None) or str(error)).partition(" (while")[0]
        raise DemineError(
            f"cannot listen on {host}, port {port} ({cause}): change --port or --host"
        ) from None
    # Without this, each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


class _Server(uvicorn.Server):
    def __init__(
        self, config: uvicorn.Config, places: Places, on_ready: Callable[[], None]
    ) -> None:
        super().__init__(config)
        self._places, self._on_ready = places, on_ready

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await self._places.run(int)  # Has a worker ready for the first request.
        await super().startup(sockets)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._places.close()  # First, so that no slow request delays the stop.
        await super().shutdown(sockets)
