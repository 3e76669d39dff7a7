"""SpeechParaling-Bench: English and Chinese prompts, paired by file and line."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError, Problem
from speechgrid.core.records import Request
from speechgrid.corpora.records import Place, Record
from speechgrid.formats.benchmarks.speechparaling import DIMENSIONS, LANGUAGE_FOLDERS, SUBSETS, Subset
from speechgrid.formats.draft import Attribution, Cells, Draft, as_json
from speechgrid.formats.importers import paraling_requests as requests
from speechgrid.planning.requests import join_instructions
from speechgrid.styles.combinations import combination_problem

ATTRIBUTION = Attribution(
    "SpeechParaling-Bench",
    "The SpeechParaling-Bench authors",
    "apache-2.0",
    "https://github.com/Northern-byte-bit/SpeechParaling-Bench",
)
KEYS: dict[str, str] = {}
_DIMENSION_IDS = {name: dimension for dimension, names in DIMENSIONS.items() for name in names.values()}
_WORDING_FAULTS = {
    "broken_wording": re.compile(r"\ba (loudly|quietly) volume"),
    "markup": re.compile(r"\*\w[^*]*\*"),
}


@dataclass
class _Side:
    """One language of a pair. `dimensions` are those the row lists, and `values` all that it names."""

    place: Place
    prompt: str
    sentence: str = ""
    dimensions: list[str] = field(default_factory=list)
    values: list[str] = field(default_factory=list)
    cells: dict[str, str] = field(default_factory=dict)


def read(draft: Draft) -> None:
    wanted = [subset.prompts_file(language) for subset in SUBSETS.values() for language in LANGUAGE_FOLDERS]
    missing = [name for name in wanted if name not in draft.source.names]
    if missing == wanted:
        fix = "Name the folder that holds jsonl_prompt_en and jsonl_prompt_ch."
        raise InputError(Problem(f"no SpeechParaling prompts here. {fix}", draft.source.path))
    for name in missing:
        draft.report("missing_file", Place(name), "The benchmark has this file, but this copy does not.")
    sides: list[_Side] = []
    for subset in SUBSETS.values():
        english, chinese = (_read_file(draft, subset, language) for language in LANGUAGE_FOLDERS)
        sides += [*english.values(), *chinese.values()]
        for line in sorted(english.keys() | chinese.keys()):
            if line in english and line in chinese:
                _compare(draft, english[line], chinese[line])
            else:
                draft.report("unpaired", (english | chinese)[line].place, "The other language has no such line.")
    _report_repeats(draft, sides)


def _read_file(draft: Draft, subset: Subset, language: str) -> dict[int, _Side]:
    sides = {}
    name = subset.prompts_file(language)
    for record in draft.records([name] if name in draft.source.names else []):
        with draft.leaving_out(record.place):
            side = _side(draft, record, subset)
            pair = f"{subset.name}_{record.place.row:03d}"
            cells: Cells = {
                "translation_id": pair,
                "task": subset.name,
                "group": subset.config,
                "line": record.place.row,
            }
            cells |= {"dimensions": as_json(record.get("dimensions")), **side.cells}
            draft.add_script(record.place, f"{pair}-{language}", str(record.get("prompt")), language, **cells)
            draft.add_task(subset.config, "conversation", where={"group": subset.config})
            sides[record.place.row or 0] = side
    return sides


def _side(draft: Draft, record: Record, subset: Subset) -> _Side:
    labels = [str(label) for label in record.items("dimensions")]
    if not isinstance(record.get("prompt"), str) or not labels:
        raise InputError("it needs a `prompt` and `dimensions`.")
    side = _Side(record.place, record.text("prompt"))
    for kind, pattern in _WORDING_FAULTS.items():
        if match := pattern.search(side.prompt):
            draft.report(kind, side.place, f"The prompt has {match[0]!r}.")
    if subset.group == "sit_ada":
        _read_heard(draft, side, labels)
        return side
    instruction, side.sentence = requests.split_prompt(side.prompt)
    side.cells["sentence"] = side.sentence
    if subset.name == "abs":
        side.dimensions, side.values = ["manner"], [_attribute(draft, side, label, "manner") for label in labels]
        side.cells["requested"] = "+".join(side.values)
    else:
        side.dimensions = [_DIMENSION_IDS.get(label, label) for label in labels]
        _read_requested(draft, side, instruction, changing=subset.name == "dyn_var")
    return side


def _read_heard(draft: Draft, side: _Side, labels: list[str]) -> None:
    """Here the labels say how the user sounds, and nothing is requested."""
    for label in labels:
        name, value = (part.strip() for part in [*re.split("[:：]", label, maxsplit=1), ""][:2])
        side.dimensions.append(_DIMENSION_IDS.get(name, "source"))
        side.values.append(_attribute(draft, side, value or name, side.dimensions[-1]))
    side.sentence = side.prompt
    side.cells["styles"] = _style(draft, sorted(side.values))


def _style(draft: Draft, attribute_ids: list[str]) -> str:
    """Two edits that clash, such as a child's pitch and a happy one, become one attribute that must be performed."""
    known = [bundled_catalogue()[i] for i in attribute_ids if i in bundled_catalogue()]
    if not combination_problem([attribute for attribute in known if attribute.edit]):
        return "+".join(attribute_ids)
    joined = draft.own_attribute("combined", " and ".join(i.partition(".")[2] for i in attribute_ids))
    asked = [Request(attribute.id) for attribute in known]
    instruction = {language: join_instructions(asked, bundled_catalogue(), language) for language in LANGUAGE_FOLDERS}
    draft.attributes[joined] |= {"origins": ["prompted", "recorded"], "instruction": instruction}
    return joined


def _attribute(draft: Draft, side: _Side, label: str, dimension: str) -> str:
    if len(found := bundled_catalogue().matches(label, dimension)) == 1:
        return found[0].id
    draft.report("unlisted_value", side.place, f"{label!r} is not one of the benchmark's values.")
    return draft.own_attribute(dimension, label)


def _read_requested(draft: Draft, side: _Side, instruction: str, *, changing: bool) -> None:
    """`requested` has the dimensions that the row lists, since only those are judged."""
    values = requests.values_in(instruction)
    side.values = [value.id for value in values]
    for value in values:
        _check_value(draft, side, value)
    listed = [value for value in values if value.dimension in side.dimensions]
    if unlisted := [value for value in values if value not in listed]:
        side.cells["unlisted_request"] = "+".join(map(_cell, unlisted))
        draft.report("unlisted_request", side.place, f"The prompt asks for {unlisted[0]}, but `dimensions` lacks it.")
    transition = requests.transition_in(instruction)
    if changing and not (transition and len(listed) == 2):
        draft.report("unparsed_request", side.place, f"No change between two values was found in {instruction!r}.")
    elif changing:
        side.cells["requested"] = f"{listed[0].id}>{listed[1].id}:{transition}"
    else:
        side.cells["requested"] = as_json(["+".join(map(_cell, listed))]) if listed else ""
        for dimension in sorted(set(side.dimensions) - {value.dimension for value in listed}):
            draft.report("unparsed_request", side.place, f"No value of {dimension} was found in {instruction!r}.")


def _cell(value: requests.Value) -> str:
    """These signs have a meaning in `requested`."""
    return str(requests.Value(value.id, re.sub("[+>:@]", " ", value.word or "").strip()))


def _check_value(draft: Draft, side: _Side, value: requests.Value) -> None:
    if value.id in requests.UNLISTED:
        draft.own_attribute(value.dimension, requests.UNLISTED[value.id])
        draft.report("unlisted_value", side.place, f"{value.id} is not one of the benchmark's values.")
    if requests.takes_word(value.id) and not value.word:
        draft.report("no_word", side.place, f"{value.id} is asked for, but no word is named.")
    elif value.word and value.word.casefold() not in side.sentence.casefold():
        draft.report("no_word", side.place, f"{value.id} is asked for {value.word!r}, which the sentence lacks.")


def _compare(draft: Draft, english: _Side, chinese: _Side) -> None:
    def report(kind: str, one: list[str], other: list[str]) -> None:
        draft.report(kind, english.place, f"English has {', '.join(one)}; Chinese has {', '.join(other)}.")

    if set(english.dimensions) != set(chinese.dimensions):
        report("dimensions_differ", english.dimensions, chinese.dimensions)
        return
    if set(english.values) != set(chinese.values):
        report("values_differ", english.values, chinese.values)
    if english.dimensions != chinese.dimensions:
        report("dimension_order", english.dimensions, chinese.dimensions)


def _report_repeats(draft: Draft, sides: list[_Side]) -> None:
    prompts: dict[str, _Side] = {}
    sentences: dict[str, _Side] = {}
    for side in sides:
        same_prompt, same_sentence = prompts.setdefault(side.prompt, side), sentences.setdefault(side.sentence, side)
        if same_prompt is not side and set(same_prompt.values) != set(side.values):
            labels = f"labelled {'+'.join(same_prompt.values)} there and {'+'.join(side.values)} here"
            draft.report("conflicting_duplicate", side.place, f"The same prompt as {same_prompt.place}, {labels}.")
        elif same_sentence is not side and side.sentence:
            draft.report("repeated_sentence", side.place, f"The same sentence as {same_sentence.place}.")
