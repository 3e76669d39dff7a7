"""Opens the model that a MODEL names."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from speechgrid.core.errors import InputError
from speechgrid.core.models import ModelStore
from speechgrid.evaluate.systems.system import System


def open_system(
    model: str | Callable[..., Any],
    models: ModelStore,
    *,
    speak: bool = False,
    voice: str | None = None,
    fields: Mapping[str, Any] | None = None,
) -> System:
    """`fields`, such as `temperature`, go into each request to a chat server. A function has no use for settings.

    Nothing is sent yet. Raises InputError if the name, the function or the server's address is wrong.
    """
    if is_function(model):
        from speechgrid.evaluate.systems.function import FunctionSystem

        return FunctionSystem(model)
    family, _, name = str(model).partition("/")
    if family == "openai" and name:
        from speechgrid.evaluate.systems.chat import ChatSystem

        return ChatSystem(name, speak=speak, voice=voice, fields=fields or {})
    if family == "cascade" and name:
        from speechgrid.evaluate.systems.cascade import Cascade

        return Cascade(name, models, voice=voice, fields=fields or {})
    raise InputError(f"a model is written openai/NAME, cascade/NAME or FILE.py:FUNCTION, not {str(model)!r}.")


def is_function(model: object) -> bool:
    return callable(model) or str(model).rpartition(":")[0].endswith(".py")
