"""Opening the port, and running an app on it until Ctrl-C."""

import ipaddress
import socket
from collections.abc import Callable
from types import FrameType

import ifaddr
import uvicorn
from starlette.types import ASGIApp

from stymie.core.errors import StymieError

_PARTING_SECONDS = 5  # to finish a line that is being applied when the server stops


def listen(port: int, share: bool) -> socket.socket:
    try:
        listener = socket.create_server(("" if share else "127.0.0.1", port))
    except (OSError, OverflowError) as error:
        raise StymieError(f"Port {port} cannot be opened: {error}. Choose another.") from None
    # Small replies would otherwise wait 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_on_network() -> str:
    """Home networks' 192.168 addresses are likelier than those of containers and VPNs."""
    found = [
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [str(ip) for ip in found if not (ip.is_loopback or ip.is_link_local)]
    return min(usable, key=lambda ip: not ip.startswith("192.168."), default="127.0.0.1")


class Server(uvicorn.Server):
    """`stopping` comes before the wait for open requests, unlike the end of an app's lifespan."""

    def __init__(
        self, app: ASGIApp, ready: Callable[[], None], stopping: Callable[[], None]
    ) -> None:
        config = uvicorn.Config(
            app,
            log_level="warning",
            timeout_graceful_shutdown=_PARTING_SECONDS,
            proxy_headers=False,
        )
        super().__init__(config)
        self._ready, self._stopping = ready, stopping

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._ready()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        """Uvicorn's own skips the clean-up on a second Ctrl-C, and Python's after SIGTERM."""
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._stopping()
        await super().shutdown(sockets)
