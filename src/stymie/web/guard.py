"""What every request and response passes: limits, and keeping other sites out."""

import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from stymie.files.text import LARGEST_FILE

REQUESTS_A_SECOND = 500  # from one address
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
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._busy_until: dict[str, float] = {}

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
        if not self._admits(scope["client"][0] if scope["client"] else ""):
            return 429, f"That is more than {REQUESTS_A_SECOND} requests a second. Slow down."
        return None

    def _admits(self, address: str) -> bool:
        """Each request books a slice of time, and an address may book only so far ahead."""
        now = time.monotonic()
        busy_until = max(self._busy_until.get(address, now), now)
        if busy_until > now + _BURST / REQUESTS_A_SECOND:
            return False
        if address not in self._busy_until:
            self._busy_until = {each: end for each, end in self._busy_until.items() if end > now}
        self._busy_until[address] = busy_until + 1 / REQUESTS_A_SECOND
        return True
