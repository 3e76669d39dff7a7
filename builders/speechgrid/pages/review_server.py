"""The requests of the review's page."""

from __future__ import annotations

from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.pages.review import Review
from speechgrid.pages.server import NOT_UNDERSTOOD, PageServer


class ReviewServer(PageServer):
    """`listener` fills in the name that the page asks for. Audio is reached only by the token of an open trial."""

    def __init__(self, review: Review, port: int = 0, listener: str = "") -> None:
        super().__init__("review", port, uses=["players", "listeners"], listener=listener)
        self.review = review

    def resource(self, path: list[str]) -> tuple[str, bytes] | None:
        match path:
            case ["audio", token, role] if sound := self.review.sound(token, role):
                return "audio/wav", sound
        return None

    def act(self, path: list[str], body: Any) -> dict[str, Any]:
        match path, body:
            case ["next"], {"listener": str(listener)}:
                return self.review.next_trial(listener)
            case ["answer"], {"token": str(token), "choice": choice}:
                self.review.answer(token, choice)
            case ["skip"], {"token": str(token)}:
                self.review.skip(token)
            case _:
                raise InputError(NOT_UNDERSTOOD)
        return {}
