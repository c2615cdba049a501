"""Middleware for every request: size and rate limits, and keeping other sites out."""

import time
from collections.abc import Container, Hashable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stymie.files.text import LARGEST_FILE

REQUESTS_A_SECOND = 500  # from one seat, or else from one address
_BURST = 1000
_HEADERS = frozendict(
    {
        "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; "
        "frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
)


class Guard:
    """`admitted` has each fight and token that have been found to belong together."""

    def __init__(self, app: ASGIApp, admitted: Container[tuple[str, str]]) -> None:
        self.app = app
        self._admitted = admitted
        self._busy_until: dict[Hashable, float] = {}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = self._refusal(scope) if scope["type"] == "http" else None
        if refusal is None:
            await self.app(scope, receive, send_with_headers)
        else:
            response = JSONResponse({"error": refusal[1]}, refusal[0])
            await response(scope, receive, send_with_headers)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        origin = headers.get("origin")
        if origin is not None and origin.partition("://")[2] != headers.get("host"):
            return 403, "Other web sites cannot use this table."
        if "transfer-encoding" in headers:
            return 411, "Send the body with a Content-Length."
        if int(headers.get("content-length", 0)) > LARGEST_FILE:
            return 413, f"That is larger than the limit of {LARGEST_FILE:,} bytes."
        if not self._admits(self._sender(scope, headers)):
            return 429, f"That is more than {REQUESTS_A_SECOND} requests a second. Slow down."
        return None

    def _sender(self, scope: Scope, headers: Headers) -> Hashable:
        """Behind a proxy all seats have one address, so each known seat is counted apart."""
        fight = scope["path"].removeprefix("/api/fights/").partition("/")[0]
        seat = fight, headers.get("authorization", "").partition(" ")[2]
        if seat in self._admitted:
            return seat
        return scope["client"][0] if scope["client"] else ""

    def _admits(self, sender: Hashable) -> bool:
        """Each request books a slice of time, and a sender may book only so far ahead."""
        now = time.monotonic()
        busy_until = max(self._busy_until.get(sender, now), now)
        if busy_until > now + _BURST / REQUESTS_A_SECOND:
            return False
        if sender not in self._busy_until:
            self._busy_until = {each: end for each, end in self._busy_until.items() if end > now}
        self._busy_until[sender] = busy_until + 1 / REQUESTS_A_SECOND
        return True
