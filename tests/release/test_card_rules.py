import pytest
import yaml

from speechgrid.release.card_rules import card_faults, hub_license_fields

VALID = """---
pretty_name: Demo
license: cc-by-4.0
language: [en, zh, yue, 'no']
task_categories: [audio-classification]
size_categories: [n<1K]
configs:
- config_name: clips
  default: true
  data_files: [{split: test, path: clips/test-*}]
- {config_name: more, data_files: more/*}
dataset_info:
- config_name: 'clips'
  features:
  - {name: audio, dtype: {audio: {sampling_rate: 24000}}}
  - {name: labels, list: [{name: id, dtype: string}]}
  splits: [{name: test, num_examples: 4}]
---
# Demo
"""


def test_a_sound_card_has_no_faults():
    assert card_faults(VALID) == card_faults(VALID.replace("\n", "\r\n")) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("cc-by-4.0", "CC-BY-4.0", "Did you mean 'cc-by-4.0'"),
        ("cc-by-4.0", "other", "needs a `license_name`"),
        ("cc-by-4.0", "other\nlicense_name: My Terms", "lower-case"),
        ("cc-by-4.0", "mit\nlicense_link: terms.txt", "https"),
        ("cc-by-4.0", "mit\nlicense: mit", "twice"),
        ("zh,", "zh-CN,", "ISO 639"),
        ("'no'", "no", "YAML reads False"),
        ("pretty_name: Demo", "pretty_name: 1.10", "YAML reads 1.1"),
        ("pretty_name: Demo", "pretty_name: a: b", "not valid YAML"),
        ("pretty_name: Demo", "pretty_name: ''", "not empty"),
        ("audio-classification", "speech-recognition", "not in the Hub's list"),
        ("n<1K", "small", "not in the Hub's list"),
        ("config_name: more", "config_name: a/b", "without any of"),
        ("config_name: more", "config_name: clips", "used twice"),
        ("config_name: more", "config_name: more, default: true", "more than one"),
        ("data_files: more/*", "data_files: [{split: dev-a, path: a}]", "letters, digits and _"),
        ("data_files: more/*", "data_files: [{split: dev}]", "just `split` and `path`"),
        ("'clips'", "clip", "no config of this name"),
        ("{name: test,", "{name: train,", "not those in `configs`"),
        ("num_examples: 4", "num_examples: four", "must be numbers"),
        ("name: labels", "name: audio", "listed twice"),
        ("{name: id, dtype: string}", "{name: id}", "needs one of dtype"),
        ("---\npretty", "pretty", "does not start with a YAML header"),
    ],
)
def test_each_rule_can_fail(old, new, fault):
    (found,) = card_faults(VALID.replace(old, new))
    assert fault in found


@pytest.mark.parametrize("key", ["license", "language", "configs", "dataset_info", "license_name"])
@pytest.mark.parametrize("value", ["null", "7", "[[a]]", "[{features: 1, data_files: 2, splits: 3}]"])
def test_a_value_of_the_wrong_shape_is_a_fault_and_not_a_crash(key, value):
    assert card_faults(f"---\n{key}: {value}\n---\n")


@pytest.mark.parametrize(
    ("license_id", "fields"),
    [
        ("cc-by-4.0", {"license": "cc-by-4.0"}),
        ("openrail++", {"license": "openrail++"}),
        ("other", {"license": "other", "license_name": "custom"}),
        ("Our Terms (v2)", {"license": "other", "license_name": "our-terms-v2"}),
    ],
)
def test_licence_fields_pass_the_rules(license_id, fields):
    assert hub_license_fields(license_id) == fields
    assert card_faults(f"---\n{yaml.safe_dump(fields)}---\n") == []
