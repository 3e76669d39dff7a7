"""Reads the Hub client's errors: which will pass, and what to tell the user."""

from __future__ import annotations

import re
from collections.abc import Iterator

from speechgrid.core.errors import ServiceError

LOGIN_ADVICE = "Run `hf auth login`, or set HF_TOKEN, with a token that can write."
# By name, as the client's HTTP library differs between its releases. hf_xet raises a bare ConnectionError.
_NETWORK_ERRORS = {"TransportError", "ConnectionError", "ChunkedEncodingError", "Timeout", "TimeoutError"}
_XET_STATUS = re.compile(r"HTTP status \w+ error \((\d{3})")  # hf_xet gives it only in words.


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def status_code(error: BaseException) -> int | None:
    responses = (getattr(cause, "response", None) for cause in _causes(error))
    in_text = _XET_STATUS.search(str(error))
    return next((response.status_code for response in responses if response is not None), in_text and int(in_text[1]))


def retry_after_s(error: BaseException) -> float:
    """How long the Hub asked us to wait, from `Retry-After` or from the `t=` of its `RateLimit` header."""
    headers = getattr(getattr(error, "response", None), "headers", {})
    limit = headers.get("RateLimit", "") if status_code(error) == 429 else ""
    text = headers.get("Retry-After") or limit.rpartition("t=")[2]
    return float(text) if text.isdecimal() else 0.0


def is_transient(error: BaseException) -> bool:
    if (status := status_code(error)) is not None:
        return status in (408, 429) or status >= 500
    # The client parses some replies before it looks at their status, so a gateway's error page fails as JSON.
    names = {kind.__name__ for cause in _causes(error) for kind in type(cause).__mro__}
    return bool(names & {*_NETWORK_ERRORS, "JSONDecodeError"}) and "OfflineModeIsEnabled" not in names


def reason(error: BaseException) -> str:
    if said := getattr(error, "server_message", None):
        return f"HTTP {status_code(error)}, {said.splitlines()[0]}"
    lines = [line.strip() for line in str(error).splitlines() if line.strip()]
    return " ".join(lines[:3]) or type(error).__name__


def hub_failure(action: str, error: BaseException) -> ServiceError:
    advice = ""
    if status_code(error) in (401, 403):
        advice = LOGIN_ADVICE
    elif is_transient(error):
        advice = "Run the same command again: it carries on from where this one stopped."
    return ServiceError(f"Could not {action}: {reason(error)}\n{advice}".strip())
