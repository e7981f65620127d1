"""Let only the user's own browser tab reach the desk."""

import secrets

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
_COOKIE_SECONDS = 30 * 86_400
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src data:; base-uri 'none'; form-action 'self'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_FOREIGN = "The desk answers only its own pages, at the address that `speech2title serve` printed."
_NO_TOKEN = (
    "Open the address that `speech2title serve` printed when it last started, then come back.\n"
    "请先打开 `speech2title serve` 最近一次启动时显示的网址，再回到本页。\n"
    "請先開啟 `speech2title serve` 最近一次啟動時顯示的網址，再回到本頁。\n"
)


class Guard:
    """The token comes in the first address and stays in a cookie, so later addresses can be
    bookmarked, and tabs from an earlier start work again once the new address is opened."""

    def __init__(self, app: ASGIApp, token: str, port: int) -> None:
        self._app = app
        self._token = token
        # Browsers leave the default port out, and share a host's cookies among its ports.
        suffix = "" if port == 80 else f":{port}"
        self._hosts = (LOOPBACK + suffix, "localhost" + suffix)
        self._cookie = f"speech2title-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        brings_token = self._is_token(request.query_params.get("token"))
        app = self._app
        if self._is_foreign(request):
            app, brings_token = PlainTextResponse(_FOREIGN, 403), False
        elif not brings_token and not self._is_token(request.cookies.get(self._cookie)):
            app = PlainTextResponse(_NO_TOKEN, 401)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if brings_token:
                    headers["Set-Cookie"] = (
                        f"{self._cookie}={self._token}; Max-Age={_COOKIE_SECONDS}; Path=/; "
                        "HttpOnly; SameSite=Strict"
                    )
            await send(message)

        await app(scope, receive, send_with_headers)

    def _is_token(self, given: str | None) -> bool:
        return secrets.compare_digest((given or "").encode(), self._token.encode())

    def _is_foreign(self, request: Request) -> bool:
        headers = request.headers
        host = headers.get("host")
        if host not in self._hosts or headers.get("origin") not in (None, f"http://{host}"):
            return True
        # A page on another port gets our cookie sent, and no Origin, for an <audio> or a <script>.
        is_link = request.method == "GET" and headers.get("sec-fetch-dest") == "document"
        return headers.get("sec-fetch-site") not in (None, "none", "same-origin") and not is_link
