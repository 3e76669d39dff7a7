"""What the card says of a build's SNRs, questions, splits and languages. Plans stand in for builds."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from speechgrid.core.manifest import read_manifest
from speechgrid.core.records import Credit, Sound
from speechgrid.core.schema import schema_faults
from speechgrid.planning.planner import make_plan
from speechgrid.release.card import render_card
from speechgrid.release.card_facts import card_facts
from speechgrid.release.card_text import escaped
from speechgrid.release.tally import clip_counts
from speechgrid.tasks.configs import task_configs
from support.recipes import FEMALE, MALE, SENTENCES, rows_of, write_recipe

MANDARIN = {"id": "z", "text": "早上的火车从二号站台出发。", "language": "zh"}
HINDI = {"id": "h", "text": "नमस्ते दुनिया", "language": "hi"}
ASR = {"config": "asr", "kind": "transcription"}
FORMAT_1 = Path(__file__).resolve().parent.parent / "fixtures" / "format-1" / "dataset"


def facts_of(plan, clips=None):
    clips = plan.clips if clips is None else clips
    return card_facts(plan, clips, task_configs(plan, {clip.id: clip for clip in clips}))


def card_of(built, plan, clips):
    """The card of `built`, with the counts and facts of these clips."""
    manifest = {**built.manifest, "counts": clip_counts(plan, {c.id: c for c in clips}), **facts_of(plan, clips)}
    manifest["wordings"] = []
    assert schema_faults("manifest", manifest) == []
    return render_card(manifest, "")


def section(card, heading):
    return re.split(r"\n#+ ", card.partition(f"# {heading}\n")[2])[0]


def test_a_build_states_the_snrs_and_questions_of_its_rows(built):
    card, clips = (built.path / "README.md").read_text("utf-8"), rows_of(built.path, media=False)
    low, high = (sum(clip["snr_db"] == snr_db for clip in clips) for snr_db in (5, 20))
    asked = sum(row["question"] == "Which is faster?" for row in rows_of(built.path, "understanding", media=False))

    assert f"| `sound.rain` | {low + high} | 5 dB ({low} clips), 20 dB ({high} clips) |" in card
    assert (
        f"| `understanding`, pace | Which is faster? | The first recording / The second recording | {asked} |" in card
    )
    assert "It fits the" not in card  # A rubric may hold the answer.
    assert "Every row is in one split, `test`" in card
    assert card.index("## What backs") < card.index("## Limits") < card.index("## Load it") < card.index("## Configs")


def test_an_snr_whose_clips_were_all_rejected_is_not_stated(built, tmp_path):
    plan = make_plan(write_recipe(tmp_path, scenes=["clean", {"sound": "rain", "snr_db": [20, -2.5]}]))
    card = card_of(built, plan, [clip for clip in plan.clips if clip.snr_db != 20])
    assert "2 clips have a background sound, at an SNR of -2.5 dB." in card


def test_many_questions_are_sampled_with_exact_counts_in_any_order(built, tmp_path):
    cues = {"cue_1": "happy", "choice_1": "Yes", "cue_2": "sad", "choice_2": "No"}
    scripts = [{"id": f"s{n}", "text": f"Line {n}.", "question": f"Is it {n % 20}?", **cues} for n in range(60)]
    plan = make_plan(write_recipe(tmp_path, scripts, tasks=[{"config": "understanding", "kind": "choice"}]))
    [config] = task_configs(plan, {clip.id: clip for clip in plan.clips})
    facts = card_facts(plan, plan.clips, [config])
    [entry] = facts["wordings"]

    assert (entry["rows"], [(w["rows"], w["choices"]) for w in entry["sample"]]) == (120, [(6, ["No", "Yes"])] * 8)
    assert card_facts(plan, plan.clips[::-1], [replace(config, rows=config.rows[::-1])]) == facts
    questions = section(render_card(built.manifest | facts, ""), "Questions")
    assert "has a sample of 8" in questions and "understanding (sample) |" in questions


@pytest.mark.parametrize(
    ("splits", "shared"),
    [
        ({"members": {"train": ["s1"]}}, {"voice"}),
        ({"members": {"train": ["s1"], "test": ["s3"]}}, {"voice", "text"}),
        ({"by": "voice", "members": {"train": [MALE]}}, {"script", "text", "group"}),
    ],
)
def test_what_the_splits_share_is_observed(tmp_path, splits, shared):
    splits = {"shares": {"test": 1}, **splits}
    recipe = write_recipe(tmp_path, [*SENTENCES[:2], SENTENCES[0]], voices=[FEMALE, MALE], splits=splits, tasks=[ASR])
    overlap = facts_of(make_plan(recipe))["split_overlap"]
    assert overlap == {kind: kind in shared for kind in ("script", "text", "voice", "group")}


def test_one_recording_of_a_sound_under_two_names_is_shared(tmp_path):
    plan = make_plan(write_recipe(tmp_path, splits={"shares": {"test": 1}, "members": {"train": ["s1"]}}))
    credit = Credit("sound", "rain", "Ann", "cc0-1.0")

    def is_shared(*checksums):
        sounds = [Sound(f"rain/{n}", "sound.rain", "spliced", credit, sha256=s) for n, s in enumerate(checksums)]
        clips = [replace(clip, sound=sound) for clip, sound in zip(plan.clips, sounds, strict=True)]
        return facts_of(plan, clips)["split_overlap"]["sound"]

    assert is_shared("a", "a") and not is_shared("a", "b")


def test_the_card_words_what_the_splits_share(built):
    clips, *others = built.manifest["configs"]
    two = {**clips, "shards": [*clips["shards"], {**clips["shards"][0], "split": "train"}]}
    manifest = built.manifest | {"configs": [two, *others], "split_overlap": {"script": True, "voice": False}}
    assert re.findall(r"^- (.*)", section(render_card(manifest, ""), "Splits"), re.M) == [
        "The splits share at least one script.",
        "No voice is in more than one split.",
    ]


def test_each_language_has_its_own_whisper_and_limits(built, tmp_path):
    scripts = [{"id": "e", "text": "Meet me on 03/04/2025.", "language": "en"}, MANDARIN, HINDI]
    voices = ["espeak/en+f3", "kokoro/zf_xiaobei", "kokoro/hf_alpha"]
    plan = make_plan(write_recipe(tmp_path, scripts, voices=voices, styles=["neutral", "whisper"]))
    clips = [replace(clip, words_check="unchecked" if clip.language == "hi" else "confirmed") for clip in plan.clips]
    card = card_of(built, plan, clips)
    limits = section(card, "Limits")

    assert "in 3 synthetic voices" in card
    assert "In English, the words of each take were checked by `openai/whisper-tiny`, " in card
    assert (
        "In Mandarin, the words of each take were checked by `openai/whisper-base` and `openai/whisper-small`" in card
    )
    assert "Nothing checked the words of the 2 clips in Hindi," in limits
    assert "tones of the 1 whispered Mandarin clip " in limits
    assert "2 clips have a reading doubt" in limits
    assert "| English (`en`) | 1 | 2 | 2 | 2 | 0 | 2 |" in card

    english = card_of(built, plan, [clip for clip in clips if clip.language == "en"])
    assert not re.search("Mandarin|Hindi|tones", section(english, "Limits") + section(english, "Languages and words"))
    assert "Every clip in Hindi and Mandarin was rejected." in english

    unchecked = card_of(built, plan, plan.clips)
    assert "No Whisper model checked the words" in unchecked and "openai/whisper" not in unchecked


def test_a_robotic_voice_that_only_answers_in_dialogues_is_named(built, tmp_path):
    scripts = [{"id": "d", "text": "Is it far? || Not very.", "voice": FEMALE, "cue_1": "speakers.two"}]
    plan = make_plan(write_recipe(tmp_path, scripts, voices=[FEMALE, "espeak/en+m3"]))
    assert "The speech of `espeak/en+m3` sounds robotic" in card_of(built, plan, plan.clips)
    assert "robotic" not in card_of(built, plan, [clip for clip in plan.clips if clip.voice == FEMALE])


def test_an_older_manifest_gives_a_card_without_what_it_lacks():
    card = render_card(read_manifest(FORMAT_1), "")
    assert "## Load it" in card and not re.search("SNR|## Questions|reading doubt|synthetic voice", card)


def test_long_tables_are_folded_in_the_one_form_that_the_report_shows(built):
    def sources(count):
        credits = [{**built.manifest["credits"][0], "name": f"</details> {n}"} for n in range(count)]
        return render_card(built.manifest | {"credits": credits}, "")

    card = sources(11)
    assert "<details>" not in section(sources(10), "Sources and licences")
    assert "<details>" in section(card, "Sources and licences")
    folds = re.findall(r"(?<=\n\n)<details><summary>[\w ,-]+</summary>\n\n[^<]+[^<\n]\n\n</details>\n(?=\n)", card)
    assert len(folds) == card.count("<details") == card.count("</details")


@pytest.mark.parametrize("text", ["# One", "1999. Jones", "2) b", "- a", "+ a", "---", "C #", "> a", "a_b *c* `d` <e>"])
def test_users_text_opens_no_block_in_a_list_or_heading(text):
    shown = text.replace("<", "&lt;").replace(">", "&gt;")
    assert (
        MarkdownIt().render(f"# {escaped(text)}\n- {escaped(text)}")
        == f"<h1>{shown}</h1>\n<ul>\n<li>{shown}</li>\n</ul>\n"
    )
