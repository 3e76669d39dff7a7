"""Makes one self-contained page of NAME.html.j2, NAME.css and NAME.js."""

from __future__ import annotations

import base64
import hashlib
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup


def render_page(name: str, /, *, sources: str, **values: Any) -> bytes:
    """Every value is escaped. The page may run only its own style and script, and load only from `sources`."""
    style, script = _read("base.css") + _read(f"{name}.css"), _read(f"{name}.js")
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)}; {sources}"
    )
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(_read),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    template = environment.get_template(f"{name}.html.j2")
    page = template.render(policy=policy, style=Markup(style), script=Markup(script), **values)
    return page.encode("utf-8", "replace")


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
