"""Writes docs/attributes.md from the catalogue. Usage: python tests/support/attribute_page.py"""

import itertools
from pathlib import Path

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.planning.requests import parse_requests, phrase_requests

PAGE = Path(__file__).resolve().parents[2] / "docs" / "attributes.md"
INTRODUCTION = """# Attributes

The catalogue in `data_raw/attributes/` has {count} attributes. `build-dataset attributes --json` prints them with their
aliases, instruction phrasing, edits and expectations. `make docs` writes this page.

What is *heard* in a clip is in its `labels`, with its origin. What a clip *asks for* is in `requested`.
Any attribute can be requested, but it can be heard only through one of its origins:

| origin | | needs |
|---|---|---|
| `edited` | signal processing of a physical attribute | nothing |
| `simulated` | an acoustic imitation of a perceived attribute | nothing |
| `generated` | a synthesised sound | nothing |
| `spliced` | a recorded sound added to the speech | `--sounds` |
| `prompted` | an engine was asked for it in words | an instructable [engine](voices.md) |
| `recorded` | a person performed it | `recordings:` |
| `declared` | the source says so | nothing |

Where several are at hand, the order of preference is edited, prompted, spliced, then simulated or generated.
The checks are explained under [checks](checks.md) and [scenes](scenes.md).

An attribute's `instruction` directs an engine or a speaker. It also fills `{{request}}` in a
[prompt](recipes.md#scripts) or a rubric, unless the attribute has a `request` in that language. Rewording a `request`
changes no direction to an engine. In English, write either to follow "Say it", and in Mandarin to stand in 请用……说.
Several requests are worded as one phrase:

| `requested` | English | Mandarin |
|---|---|---|
{examples}
"""
EXAMPLES = ("timbre.hoarse+emotion.sad+pace.slow", "pace.fast>pace.slow:gradual", "volume.whisper>volume.shout:sudden")


def example(text):
    requests = parse_requests(text, bundled_catalogue())
    english, mandarin = (phrase_requests(requests, bundled_catalogue(), language) for language in ("en", "zh"))
    return f"| `{text}` | {english} | {mandarin} |"


def page():
    attributes = sorted(bundled_catalogue(), key=lambda attribute: attribute.dimension)
    lines = [INTRODUCTION.format(count=len(attributes), examples="\n".join(map(example, EXAMPLES)))]
    for dimension, members in itertools.groupby(attributes, key=lambda attribute: attribute.dimension):
        lines += [f"## {dimension}\n", "| id | names | definition | origins | check |", "|---|---|---|---|---|"]
        for a in members:
            names = " / ".join(a.names.values())
            lines.append(f"| `{a.id}` | {names} | {a.definition} | {', '.join(a.origins)} | {a.check} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
