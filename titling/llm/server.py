"""Where a user's language model is."""

import os
from dataclasses import dataclass
from urllib.parse import urlsplit

# Not OPENAI_API_KEY, which would hand a key for one service to whatever server is named.
KEY_VARIABLE = "SPEECH2TITLE_LLM_KEY"
TIMEOUT_SECONDS = 120.0
_LONGEST_TIMEOUT_SECONDS = 86_400
_ROUTE = "/chat/completions"


@dataclass(frozen=True)
class Server:
    url: str
    model: str
    timeout_seconds: float = TIMEOUT_SECONDS

    @property
    def endpoint(self) -> str:
        """Servers' own pages give their address bare, with /v1 or with the whole route."""
        address = urlsplit(self.url.strip())
        base = address.path.rstrip("/").removesuffix(_ROUTE) or "/v1"
        return address._replace(path=base + _ROUTE).geturl()

    def fault(self) -> str | None:
        """Why it can't be used. The address isn't repeated, since it may hold a key."""
        try:
            address = urlsplit(self.url.strip())
            is_web = address.scheme in ("http", "https") and address.hostname and address.port != 0
        except ValueError:
            is_web = False
        if not is_web:
            return "llm-url is not a web address; write it as http://localhost:11434/v1"
        if "@" in address.netloc or address.query or address.fragment:
            return f"llm-url takes no password or query; put a key in {KEY_VARIABLE}"
        if not self.model.strip():
            return "llm-url needs --llm-model NAME, the server's name for the model"
        if not 0 < self.timeout_seconds <= _LONGEST_TIMEOUT_SECONDS:
            return f"llm-timeout is {self.timeout_seconds:g}; give seconds, up to a day's"
        key = os.environ.get(KEY_VARIABLE, "").strip()
        if not (key.isascii() and key.isprintable()):
            return f"{KEY_VARIABLE} has characters that no key has; set it again"
        return None
