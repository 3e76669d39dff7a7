"""Makes one self-contained page of NAME.html.j2, NAME.css and NAME.js."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup


def render_page(name: str, /, *, sources: str, served: bool = False, uses: Sequence[str] = (), **values: Any) -> bytes:
    """Every value is escaped. The page may run only its own style and script, and load only from `sources`.

    A `served` page also has served.css and served.js, and may run its server's scripts: an audio worklet cannot be
    inline. Any other has offline.css. The style and the script of each name in `uses` come before the page's own.
    """
    style = "".join(page_file(f"{sheet}.css") for sheet in ("base", "served" if served else "offline", *uses, name))
    script = "".join(page_file(f"{part}.js") for part in (*["served"] * served, *uses, name))
    others = " 'self'" * served
    policy = (
        f"default-src 'none'; base-uri 'none'; form-action 'none'; img-src data:; "
        f"style-src {_hash(style)}; script-src {_hash(script)}{others}; {sources}"
    )
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(page_file),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["thousands"] = "{:,}".format
    template = environment.get_template(f"{name}.html.j2")
    page = template.render(policy=policy, style=Markup(style), script=Markup(script), **values)
    return page.encode("utf-8", "replace")


def page_file(name: str) -> str:
    return files(__package__).joinpath(name).read_text("utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
