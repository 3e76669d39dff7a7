"""Writes docs/attributes.md from the catalogue. Usage: python tests/support/attribute_page.py"""

import itertools
from pathlib import Path

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.planning.requests import parse_requests, phrase_requests

PAGE = Path(__file__).resolve().parents[2] / "docs" / "attributes.md"
INTRODUCTION = """# Attributes

An attribute is one thing that a listener could notice, such as `pace.fast` or `sound.rain`. This page lists all
{count} attributes of the catalogue, by dimension. Use their ids in a recipe's styles and scenes:

```yaml
styles: [neutral, emotion.sad, pace.slow+pitch.high]
scenes: [clean, sound.rain@10]
```

`build-dataset attributes --json` prints the same list, with each attribute's aliases, instructions, edit and expected
measures. A recipe can add [attributes of its own](checks.md#your-own-attributes). This page is written by `make docs`
from [data_raw/attributes](../data_raw/attributes), so do not edit it by hand.

## Origins and checks

An attribute that is heard in a clip is one of its `labels`. The label's origin says how it came about, and the tables
below list the origins that each attribute can have.

| origin | how the label came about | what a build needs for it |
|---|---|---|
| `edited` | Signal processing changed a physical attribute. | nothing |
| `simulated` | Signal processing imitated a perceived attribute. | nothing |
| `generated` | A sound was synthesised. | nothing |
| `spliced` | A recorded sound was added to the speech. | [recorded sounds](sounds.md) |
| `prompted` | An engine was asked for it in words. | an [engine](voices.md) that takes directions |
| `recorded` | A person performed it. | [recordings](recipes.md#recordings) |
| `declared` | The source says so. | nothing |

If a build could use several origins, it prefers `edited`, then `prompted`, then `spliced`, and last `simulated` or
`generated`. If it can use none, it leaves those clips out and says so.

The column `check` names the check that backs a label. `contrast` measures the attribute itself, `cues` measures only
its usual signs, and `none` means that no check can back it. [Checks](checks.md) explains the checks of styles, events
and gender, and [scenes](scenes.md) explains the others.

## Requests

A clip can also ask the model under test for an attribute, as in "Read this sadly". The attribute is then in the clip's
`requested` column, and is not a label. Any attribute can be requested, whatever its origins.

An attribute's `instruction` is the wording that directs an engine or a speaker. It also fills `{{request}}` in a
[prompt](recipes.md#requests-and-prompts) or a rubric, unless the attribute has a `request` in that language. So you can
reword a `request` without changing any direction to an engine. Write either one to follow "Say it" in English, or to
fit into 请用……说 in Mandarin.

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
