"""The requests of the arena's page."""

from __future__ import annotations

from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.pages.arena import Arena
from speechgrid.pages.server import NOT_UNDERSTOOD, PageServer


class ArenaServer(PageServer):
    """`listener` fills in the name that the page asks for. Audio is reached only by the token of an open trial."""

    def __init__(self, arena: Arena, port: int = 0, listener: str = "") -> None:
        super().__init__("arena", port, uses=["players", "listeners"], listener=listener)
        self.arena = arena

    def resource(self, path: list[str]) -> tuple[str, bytes] | None:
        match path:
            case ["audio", token, position] if sound := self.arena.sound(token, position):
                return "audio/wav", sound
        return None

    def act(self, path: list[str], body: Any) -> dict[str, Any]:
        match path, body:
            case ["next"], {"listener": str(listener)}:
                return self.arena.next_trial(listener)
            case ["vote"], {"token": str(token), "choice": str(choice)}:
                return {"saved": self.arena.vote(token, choice)}
            case ["skip"], {"token": str(token)}:
                self.arena.skip(token)
            case ["unskip"], {"listener": str(listener)}:
                self.arena.unskip(listener)
            case _:
                raise InputError(NOT_UNDERSTOOD)
        return {}
