"""A dataset's card as HTML that can do nothing: no raw markup but plain folds, no images, and only web links."""

from __future__ import annotations

import html
import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.token import Token
from markupsafe import Markup, escape

from speechgrid.corpora.cards import split_card

MAX_CARD_CHARS = 300_000
_FOLD_TAGS = re.compile(r"(?:<details>[ \t]*\n?<summary>([^<>\n]*)</summary>|</details>)[ \t]*$", re.MULTILINE)
_WEB_ADDRESS = re.compile(r"https?://", re.IGNORECASE)


def card_parts(card: str) -> tuple[str, Markup]:
    """The YAML header as text, and the rest as HTML."""
    header, body = split_card(card)
    markdown = MarkdownIt("js-default").disable("image")
    markdown.block.ruler.before("table", "fold", _fold, {"alt": ["paragraph", "blockquote"]})
    state = {"open_folds": 0}
    tokens = markdown.parse(body[:MAX_CARD_CHARS], state)
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        _fit_to_page(token)
    page = markdown.renderer.render(tokens, markdown.options, {}) + "</details>" * state["open_folds"]
    if len(body) > MAX_CARD_CHARS:
        page += "<p><em>The card goes on. Read the rest in README.md.</em></p>"
    return header[:MAX_CARD_CHARS], Markup(page)


def _fold(state: StateBlock, line: int, end_line: int, silent: bool) -> bool:
    """A rule of the parser, so that the same tags in a code block or a quotation stay text."""
    start = state.bMarks[line]
    tags = _FOLD_TAGS.match(state.src, start) if start == 0 or state.src[start - 1] == "\n" else None
    if not tags or (tags[1] is None and not state.env["open_folds"]):
        return False
    if not silent:
        opens = tags[1] is not None
        state.env["open_folds"] += 1 if opens else -1
        # The tags are written afresh, so nothing of the card's own reaches the page unescaped.
        markup = f"<details><summary>{escape(html.unescape(tags[1]))}</summary>\n" if opens else "</details>\n"
        state.push("html_block", "", 0).content = markup
        state.line = line + 1 + tags[0].count("\n")
    return True


def _fit_to_page(token: Token) -> None:
    if token.type in ("heading_open", "heading_close"):
        token.tag = f"h{min(6, int(token.tag[1]) + 2)}"
    elif "style" in token.attrs:
        token.attrs = {"class": "number"} if "right" in str(token.attrs["style"]) else {}
    elif token.type == "link_open":
        address = str(token.attrs["href"])
        token.attrs = {"href": address, "rel": "noopener noreferrer"} if _WEB_ADDRESS.match(address) else {}
