"""A dataset's card as HTML that can do nothing: no raw markup, no images, and only web links."""

from __future__ import annotations

import re

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markupsafe import Markup

from speechgrid.corpora.cards import split_card

MAX_CARD_CHARS = 300_000
_FOLD = re.compile(r"^(?:<details><summary>([^<>\n]*)</summary>|</details>)$", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def card_parts(card: str) -> tuple[str, Markup]:
    """The YAML header as text, and the rest as HTML."""
    header, body = split_card(card)
    if len(body) > MAX_CARD_CHARS:
        body = f"{body[:MAX_CARD_CHARS]}\n\n*The card goes on. Read the rest in README.md.*"
    # Our own cards fold their column tables; with raw markup off, a heading does instead.
    body = _FOLD.sub(lambda fold: f"### {fold[1]}" if fold[1] else "", body)
    markdown = MarkdownIt("js-default").disable("image")
    tokens = markdown.parse(body)
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        _fit_to_page(token)
    return header[:MAX_CARD_CHARS], Markup(markdown.renderer.render(tokens, markdown.options, {}))


def _fit_to_page(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    elif "style" in token.attrs:
        token.attrs = {"class": "number"} if "right" in str(token.attrs["style"]) else {}
    elif token.type == "link_open":
        address = str(token.attrs["href"])
        token.attrs = {"href": address, "rel": "noopener noreferrer"} if _WEB_ADDRESS.match(address) else {}
