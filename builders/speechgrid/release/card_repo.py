"""The repository that a card's snippets load. A build cannot know it, so a push fills it in."""

from __future__ import annotations

import re

_SECTION = re.compile(rb"\n## Load it\r?\n(?:(?!\n## ).)*(?=\n## Design\r?\n)", re.DOTALL)
_ARGUMENT = re.compile(rb'(load_dataset\(|speechgrid\.load\()(?:REPO|"[\w./-]+")(?=, "clips", )')
_EXPLANATION = b"`REPO` is this repository's `org/name`. For a local folder, give its path and no `revision`. "


def with_repo(card: bytes, repo: str) -> bytes:
    """The card as it is published in `repo`. Only the section that speechgrid wrote on loading is changed."""

    def filled(section: re.Match[bytes]) -> bytes:
        return _ARGUMENT.sub(lambda call: call[1] + f'"{repo}"'.encode(), section[0]).replace(_EXPLANATION, b"")

    return _SECTION.sub(filled, card)
