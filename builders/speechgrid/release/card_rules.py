"""The rules of the Hub, and of `datasets`, for a card's YAML. The Hub's client can check them only online."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from speechgrid.core.errors import suggest
from speechgrid.core.licenses import HUB_LICENSES
from speechgrid.core.values import as_list
from speechgrid.corpora.cards import read_header, repeated

_TASKS = """
any-to-any audio-classification audio-text-to-text audio-to-audio automatic-speech-recognition depth-estimation
document-question-answering feature-extraction fill-mask graph-ml image-classification image-feature-extraction
image-segmentation image-text-to-text image-to-3d image-to-image image-to-text image-to-video keypoint-detection
mask-generation multiple-choice object-detection question-answering reinforcement-learning robotics sentence-similarity
summarization table-question-answering table-to-text tabular-classification tabular-regression tabular-to-text
text-classification text-generation text-ranking text-retrieval text-to-3d text-to-audio text-to-image text-to-speech
text-to-video time-series-forecasting token-classification translation unconditional-image-generation
video-classification video-text-to-text visual-question-answering voice-activity-detection zero-shot-classification
zero-shot-image-classification zero-shot-object-detection other
"""
_SIZES = """
n<1K 1K<n<10K 10K<n<100K 100K<n<1M 1M<n<10M 10M<n<100M 100M<n<1B 1B<n<10B 10B<n<100B 100B<n<1T n>1T other
"""
_CREATORS = "found crowdsourced expert-generated machine-generated other"
_CHOICES = {
    "license": HUB_LICENSES,
    "task_categories": _TASKS.split(),
    "size_categories": _SIZES.split(),
    "language_creators": _CREATORS.split(),
    "annotations_creators": [*_CREATORS.split(), "no-annotation"],
    "multilinguality": ["monolingual", "multilingual", "translation", "other"],
}
_ANY_TEXT = (r"(?s).*\S.*", "text that is not empty")
_FORMS = {
    "language": (r"[a-z]{2,3}|code|multilingual", "an ISO 639 code in lower case, such as zh"),
    "license_name": (r"[a-z0-9.-]+", "made of lower-case letters, digits, . and -"),
    "license_link": (r"https://\S+|LICENSE(\.md)?", "an https address, LICENSE or LICENSE.md"),
    **dict.fromkeys(("pretty_name", "tags", "source_datasets", "task_ids"), _ANY_TEXT),
}
_SINGLE = ("pretty_name", "license_name", "license_link")
_CONFIG_NAME = re.compile(r"[^<>:/\\|?*]+")
_SPLIT_NAME = re.compile(r"\w+(\.\w+)*")
_FEATURE_KINDS = {"dtype", "list", "large_list", "sequence", "struct"}


def hub_license_fields(license_id: str) -> dict[str, str]:
    """The card's fields for a licence. One that the Hub has no id for is `other`, with a name."""
    if license_id in _CHOICES["license"] and license_id != "other":
        return {"license": license_id}
    name = re.sub(r"[^a-z0-9.]+", "-", license_id.lower()).strip("-")
    if name in _CHOICES["license"] and name != "other":
        return {"license": name}
    return {"license": "other", "license_name": name if name not in ("", "other") else "custom"}


def card_faults(card_text: str) -> list[str]:
    """What the Hub would refuse or warn about in the card's YAML, and what `load_dataset` would fail on."""
    try:
        metadata = read_header(card_text)
    except ValueError as error:
        return [str(error)]
    faults = [fault for key in (*_CHOICES, *_FORMS) if key in metadata for fault in _field_faults(key, metadata[key])]
    if "other" in as_list(metadata.get("license")) and "license_name" not in metadata:
        faults.append("license: `other` needs a `license_name`.")
    return [*faults, *_config_faults(metadata.get("configs", [])), *_info_faults(metadata)]


def _mappings(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(item, dict) for item in value)


def _field_faults(key: str, value: Any) -> Iterator[str]:
    for item in [value] if key in _SINGLE else as_list(value):
        if not isinstance(item, str):
            yield f"{key}: YAML reads {item!r} here, and text is needed. Put it in quotes."
        elif key in _CHOICES and item not in _CHOICES[key]:
            yield f"{key}: {item!r} is not in the Hub's list.{suggest(item.lower(), _CHOICES[key])}"
        elif key in _FORMS and not re.fullmatch(_FORMS[key][0], item):
            yield f"{key}: {item!r} must be {_FORMS[key][1]}."


def _config_faults(configs: Any) -> Iterator[str]:
    if not _mappings(configs):
        yield "configs: must be a list of mappings."
        return
    yield from (f"configs: the name {n} is used twice." for n in repeated([c.get("config_name") for c in configs]))
    if sum(config.get("default") is True or config.get("config_name") == "default" for config in configs) > 1:
        yield "configs: more than one is the default."
    for config in configs:
        name = config.get("config_name")
        if not isinstance(name, str) or not _CONFIG_NAME.fullmatch(name):
            yield f"configs: config_name {name!r} must be text without any of <>:/\\|?*."
        yield from (f"configs, {name}: {fault}" for fault in _data_file_faults(as_list(config.get("data_files", []))))


def _data_file_faults(entries: list[Any]) -> Iterator[str]:
    for entry in (entry for entry in entries if not isinstance(entry, str)):
        if not isinstance(entry, dict) or entry.keys() != {"split", "path"}:
            yield "each of data_files must be a path, or have just `split` and `path`."
        elif not isinstance(split := entry["split"], str) or not _SPLIT_NAME.fullmatch(split) or split == "all":
            yield f"the split {split!r} must be text made of letters, digits and _, and not `all`."
        elif not entry["path"] or not all(isinstance(path, str) for path in as_list(entry["path"])):
            yield f"the split {split!r} needs a path, or a list of paths."
    yield from (f"the split {split} is listed twice." for split in repeated(_splits(entries, "split")))


def _splits(entries: Any, key: str) -> list[Any]:
    return [entry[key] for entry in as_list(entries) if isinstance(entry, dict) and key in entry]


def _info_faults(metadata: dict[str, Any]) -> Iterator[str]:
    infos, configs = as_list(metadata.get("dataset_info", [])), metadata.get("configs")
    if not _mappings(infos):
        yield "dataset_info: must be a mapping, or a list of them."
        return
    declared = {str(c.get("config_name")): c for c in as_list(configs) if isinstance(c, dict)}
    for info in infos:
        name = str(info.get("config_name", "default"))
        faults = list(_feature_faults(info.get("features", [])))
        if declared and name not in declared:
            faults.append("`configs` has no config of this name.")
        if "splits" in info:
            faults += _split_faults(info["splits"], _splits(declared.get(name, {}).get("data_files"), "split"))
        yield from (f"dataset_info, {name}: {fault}" for fault in faults)


def _split_faults(splits: Any, declared: list[Any]) -> Iterator[str]:
    if not _mappings(splits):
        yield "splits must be a list of mappings."
        return
    for split in splits:
        if not all(isinstance(split.get(key, 0), int | float) for key in ("num_examples", "num_bytes")):
            yield f"num_examples and num_bytes of the split {split.get('name')!r} must be numbers."
    if declared and {repr(split.get("name")) for split in splits} != set(map(repr, declared)):
        yield "its splits are not those in `configs`."


def _feature_faults(features: Any) -> Iterator[str]:
    if not _mappings(features):
        yield "features must be a list of mappings."
        return
    yield from (f"the feature {name} is listed twice." for name in repeated([f.get("name") for f in features]))
    for feature in features:
        name, kinds = feature.get("name"), _FEATURE_KINDS & feature.keys()
        if not isinstance(name, str):
            yield f"YAML reads a feature's name as {name!r}, and text is needed. Put it in quotes."
        if len(kinds) != 1:
            yield f"the feature {name!r} needs one of dtype, list, sequence and struct."
        elif isinstance(inner := feature[kinds.pop()], list):
            yield from _feature_faults(inner)
