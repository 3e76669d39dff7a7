"""What the bundled benchmarks hold. Everything is read from their plans, so no audio is made."""

import functools
import json
import re
from collections import Counter, defaultdict
from dataclasses import dataclass

import numpy as np
import pytest
from rapidfuzz import fuzz, process

from speechgrid.checks.generators import generator_scores
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.planning.planner import make_plan
from speechgrid.planning.records import Plan
from speechgrid.tasks.configs import planned_configs

RECIPES = ["echomind", "speechparaling", "s2s-arena", "voiceassistant", "sts-bench"]
NEAR_DUPLICATE_SCORE = 88

# Words that betray a cue, besides the catalogue's own names and aliases.
TELLING_WORDS = {
    "emotion.happy": "glad delighted thrilled excited overjoyed cheerful 兴奋 愉快 激动",
    "emotion.sad": "unhappy miserable heartbroken lonely upset tears 伤感 心碎 失落 沮丧",
    "emotion.angry": "furious annoyed livid outraged hate 气死 恼火 火大 烦死",
    "emotion.fearful": "terrified nervous worried panic scary 吓 担心 紧张 发慌",
    "emotion.surprised": "amazed shocked unexpected wow 没想到 竟然 居然",
    "emotion.disgusted": "gross revolting yuck stink 恶心 反胃",
    "state.tired": "exhausted drained yawn 累 困",
    "timbre.hoarse": "throat croaky 嗓子疼 哑",
    "volume.whisper": "hush quietly 小声 悄悄",
    "volume.shout": "scream loudly 大声 嚷",
    "pace.fast": "hurry rush 赶时间 快点",
    "pace.very_fast": "fast quickly hurry rush 赶时间 快点",
    "pace.very_slow": "slow slowly 慢",
    "age.child": "mommy mummy daddy kindergarten 幼儿园 小朋友",
    "age.elderly": "retired pension grandchildren grandson granddaughter 退休 孙子 孙女",
    "event.cough": "flu 感冒 咳",
    "event.laugh": "funny hilarious haha 好笑 笑死 大笑 哈哈",
    "event.sigh": "alas 唉",
    "event.breath": "winded puffing 喘",
    "sound.rain": "umbrella drizzle downpour 雨",
    "sound.wind": "windy gust breeze 大风",
    "sound.thunder": "storm lightning 雷 闪电",
    "sound.sea": "beach shore surf 海边 沙滩",
    "sound.driving": "drive highway 高速",
    "sound.horn": "honk traffic 喇叭 堵车",
    "sound.babble": "crowd crowded noisy 人多 吵",
    "sound.applause": "clap audience 观众",
    "sound.music": "song radio 歌",
}


@dataclass(frozen=True)
class Benchmark:
    plan: Plan
    rows: dict[str, list[dict]]

    def scripts(self, table):
        return [script for script in self.plan.scripts.values() if script.table.path.stem == table]


@functools.cache
def benchmark(name):
    plan = make_plan(name)
    return Benchmark(plan, {config.name: [row.values for row in config.rows] for config in planned_configs(plan)})


def grouped(items, key):
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return groups


def metadata(row):
    return json.loads(row["metadata"])


def requested_ids(clips):
    return {i for clip in clips for request in clip.requested for i in (request.id, request.to) if i}


def near_duplicates(texts):
    """The pairs of texts that are the same but for case, punctuation, word order or a word or so."""
    plain = [re.sub(r"[\W_]+", " ", text.casefold()).strip() for text in texts]
    scores = process.cdist(plain, plain, scorer=fuzz.token_sort_ratio, score_cutoff=NEAR_DUPLICATE_SCORE)
    return [(texts[a], texts[b]) for a, b in np.argwhere(np.triu(scores, k=1))]


@functools.cache
def telling_pattern(attribute):
    """English words match whole, with their common endings. Chinese has no spaces, so it matches anywhere."""
    words = {*attribute.names.values(), *attribute.aliases, *TELLING_WORDS.get(attribute.id, "").split()}
    if not attribute.takes_word:
        words.add(attribute.value.replace("_", " "))
    patterns = (rf"\b{re.escape(w)}(?:s|es|ed|ing|ly|y)?\b" if w.isascii() else re.escape(w) for w in sorted(words))
    return re.compile("|".join(patterns), re.IGNORECASE)


def giveaways(text, attributes):
    return [(attribute.id, found[0]) for attribute in attributes if (found := telling_pattern(attribute).search(text))]


def cue_attributes(script, catalogue):
    """Read from the table and not from the clips, so that cues which a default build leaves out are covered."""
    names = {name.partition("@")[0] for cue in script.cues for name in cue.text.split("+")} - {"neutral"}
    return [catalogue.resolve(name) for name in sorted(names)]


def test_echomind_has_300_scripts_in_three_roles_over_17_topics():
    clips = [clip for clip in benchmark("echomind").plan.clips if clip.script.table.path.stem == "dialogue"]
    complete = []
    for script, own in grouped(clips, lambda clip: clip.script).items():
        roles = {clip.columns["role"]: clip.columns for clip in own if clip.columns.get("role")}
        if roles.keys() == {"target", "neutral", "alternative"}:
            complete.append(script)
            assert len({columns["reply"] for columns in roles.values()}) == 3, script.id
            assert len({columns["rubric"] for columns in roles.values()}) == 3, script.id
    assert len(complete) >= 300
    topics = Counter(script.columns["topic"] for script in complete)
    assert len(topics) == 17
    assert min(topics.values()) >= 15
    assert len(clips) >= 3356


def test_echomind_has_its_configs_and_question_types():
    rows = benchmark("echomind").rows
    assert rows.keys() == {"transcription", "understanding", "reasoning", "conversation"}
    # Two types are about the speaker's coughs and laughs, which need recordings.
    assert len({row["task"] for row in rows["understanding"]}) == 7
    assert len({row["task"] for row in rows["reasoning"]}) == 9
    with_recordings = planned_configs(make_plan("echomind", sounds="open", limit=80))
    assert [len({row.values["task"] for row in config.rows}) for config in with_recordings[1:3]] == [8, 10]
    assert len(rows["understanding"]) >= 4576
    assert len(rows["reasoning"]) >= 900
    assert all(row["references"] and row["rubric"] for row in rows["conversation"])


def test_each_choice_of_an_echomind_reasoning_group_is_right_exactly_once():
    groups = grouped(benchmark("echomind").rows["reasoning"], lambda row: row["group_id"])
    asked = {group[0]["script_id"] for group in groups.values()}
    unasked = [script for script in benchmark("echomind").scripts("reasoning") if script.id not in asked]
    assert len(unasked) == 18
    assert all(any("event.laugh" in cue.text for cue in script.cues) for script in unasked)
    for name, group in groups.items():
        assert len({(row["script_id"], row["question"], frozenset(row["choices"])) for row in group}) == 1, name
        assert sorted(row["choices"]["ABCD".index(row["answer"])] for row in group) == sorted(
            set(group[0]["choices"])
        ), name


def test_echomind_never_asks_about_a_moderate_pace_without_a_second_take():
    echomind = benchmark("echomind")
    cues = {a.id for script in echomind.scripts("reasoning") for a in cue_attributes(script, echomind.plan.catalogue)}
    assert not cues & {"pace.fast", "pace.slow"}
    paced = [row for row in echomind.rows["understanding"] if row["task"] == "speaking_pace_classification"]
    assert paced
    assert all(row["audio_1"] for row in paced)


def test_a_default_echomind_build_needs_only_piper_and_says_what_it_leaves_out():
    plan = benchmark("echomind").plan
    assert all(clip.voice.startswith("piper/") for clip in plan.clips)
    assert {clip.sound.origin for clip in plan.clips if clip.sound} == {"generated"}
    reasons = {left.what: left.reason for left in plan.left_out}
    assert "--sounds" in reasons["sound.subway"]
    assert "--engine" in reasons["event.cry"]


def test_speechparaling_has_1001_pairs_whose_sides_agree():
    pairs = grouped(benchmark("speechparaling").plan.clips, lambda clip: clip.translation_id).values()
    assert len(pairs) >= 1001
    kinds = {"short_single", "long_single", "short_multi", "long_multi", "abstract", "dynamic"}
    assert {pair[0].columns["task"] for pair in pairs} == kinds | {"situational_single", "situational_multi"}

    def design(clip):
        requests = [(request.id, request.to, request.transition) for request in clip.requested]
        return clip.script.table.path, clip.script.row, clip.style, clip.scene, requests

    for first, second in pairs:
        assert {first.script.language, second.script.language} == {"en", "zh"}
        assert design(first) == design(second)


def test_the_speechparaling_judging_schedule_balances_positions():
    rows = benchmark("speechparaling").rows["pairwise"]
    assert len(rows) >= 1790
    for name, own in grouped(rows, lambda row: (row["language"], row["task"])).items():
        positions = Counter(row["candidate_position"] for row in own)
        assert abs(positions[1] - positions[2]) <= 1, name
        assert positions.keys() == {1, 2}, name


@pytest.mark.parametrize("config", ["control", "dynamic_variation"])
def test_each_speechparaling_sentence_has_one_plain_request_that_no_judge_is_asked_about(config):
    rows = benchmark("speechparaling").rows
    judged = {row["clip_id"] for row in rows["pairwise"]}
    for script_id, own in grouped(rows[config], lambda row: row["script_id"]).items():
        (plain,) = (row for row in own if not row["requested"])
        sentence = benchmark("speechparaling").plan.scripts[script_id].text
        asking = {"en": "Please read this sentence in a normal voice. ", "zh": "请用平常的声音读出这句话。"}
        assert plain["turns"][0]["text"] == asking[plain["language"]] + sentence
        assert plain["rubric"].endswith("says it in a normal voice.")
        assert {row["clip_id"] for row in own} - judged == {plain["clip_id"]}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_speechparaling_requests_107_attributes_and_each_sentence_under_several(language):
    clips = [clip for clip in benchmark("speechparaling").plan.clips if clip.script.language == language]
    singles = [clip for clip in clips if len(clip.requested) == 1 and not clip.requested[0].to]
    assert len(requested_ids(singles)) == 107
    assert requested_ids(clips) == requested_ids(singles)
    for script, own in grouped(clips, lambda clip: clip.script).items():
        if script.table.path.stem != "situational":
            assert len({clip.text for clip in own}) == len(own) >= 6, script.id


def test_s2s_arena_covers_its_domains_tasks_and_levels_in_both_languages():
    rows = benchmark("s2s-arena").rows["queries"]
    by_language = grouped(rows, lambda row: row["language"])
    assert by_language.keys() == {"en", "zh"}
    for own in by_language.values():
        assert len({row["script_id"] for row in own}) >= 154
        domains = Counter(domain for domain, _ in {(metadata(row)["domain"], row["task"]) for row in own})
        assert domains == {"education": 7, "social_companionship": 4, "entertainment": 7, "medical_consultation": 3}
        assert len({row["task"] for row in own}) == 21
        assert {metadata(row)["level"] for row in own} == {"L0", "L1", "L2", "L3"}


def test_an_s2s_arena_level_says_whether_the_query_is_styled():
    for row in benchmark("s2s-arena").rows["queries"]:
        facts = metadata(row)
        assert (facts["style"] != "neutral") == (facts["level"] in ("L1", "L3")), row["id"]
        if facts["level"] != "L3":
            assert bool(row["requested"]) == (facts["level"] == "L2"), row["id"]


def test_s2s_arena_crosses_every_noise_with_every_task():
    rows = benchmark("s2s-arena").rows
    noisy = Counter((row["task"], metadata(row)["scene"], metadata(row)["snr_db"]) for row in rows["noisy_queries"])
    assert noisy == {
        (task, f"{noise}@{snr_db}", snr_db): count
        for task, count in Counter(row["task"] for row in rows["queries"]).items()
        for noise in ("babble", "air_conditioner", "typing", "vacuum_cleaner")
        for snr_db in (15, 5)
    }


def test_voiceassistant_has_13_configs_of_100_items():
    rows = benchmark("voiceassistant").rows
    speaking = "assistant emotion instruction_following multi_round reasoning robustness roleplay safety"
    assert rows.keys() == {
        *(f"listening_{name}" for name in ("general", "music", "sound", "speech")),
        *(f"speaking_{name}" for name in speaking.split()),
        "viewing_multi_discipline",
    }
    for name, own in rows.items():
        assert sum(row["audio"] is not None for row in own) >= 100, name
        assert all(row["references"] for row in own), name
    assert all(len(row["turns"]) >= 3 for row in rows["speaking_multi_round"])
    assert all(row["system_prompt"] for row in rows["speaking_roleplay"])


def test_each_spoken_question_about_a_picture_has_a_typed_twin():
    for twins in grouped(
        benchmark("voiceassistant").rows["viewing_multi_discipline"], lambda r: r["script_id"]
    ).values():
        assert sorted(row["audio"] is None for row in twins) == [False, True]
        assert twins[0]["references"] == twins[1]["references"]


@pytest.mark.parametrize(
    "config", ["listening_general", "listening_music", "listening_sound", "viewing_multi_discipline"]
)
def test_a_voiceassistant_question_cannot_be_answered_from_its_words(config):
    for text, own in grouped(benchmark("voiceassistant").rows[config], lambda row: row["turns"][-1]["text"]).items():
        assert len({row["references"][0] for row in own}) >= 2, text


@pytest.mark.parametrize("name", RECIPES)
def test_no_question_rests_on_an_imitation_that_the_tagger_misses(name):
    missed = {i for i, score in generator_scores().items() if score.clips and not score.passes}
    clips = {clip.id: clip for clip in benchmark(name).plan.clips}
    for config, rows in benchmark(name).rows.items():
        # These ask only about the words, whatever disturbs them.
        for row in rows if config not in ("transcription", "speaking_robustness") else ():
            context = metadata(row).get("context_labels", []) if "metadata" in row else []
            assert missed.isdisjoint([*clips[row["clip_id"]].label_ids, *(label["id"] for label in context)]), row["id"]


def test_sts_bench_has_nine_suites_15_languages_8_emotions_and_8_scenarios():
    sts = benchmark("sts-bench")
    suites = "boot latency emotions expressiveness naturalness code function_calls long_context hard_questions"
    assert {name for name, rows in sts.rows.items() if len(rows) >= 10} == set(suites.split())
    assert len(sts.plan.clips) >= 300
    languages = "en es fr de it hi bn ta te mr gu kn ml pa ur"
    assert {row["language"] for row in sts.rows["naturalness"]} == set(languages.split())
    for suite, dimension in (("emotions", "emotion."), ("expressiveness", "scenario.")):
        requested = {request["id"] for row in sts.rows[suite] for request in row["requested"]}
        assert len(requested) == 8
        assert all(i.startswith(dimension) for i in requested)


def test_the_reference_code_of_sts_bench_passes_its_own_tests():
    scripts = benchmark("sts-bench").scripts("code")
    assert len(scripts) == 30
    for script in scripts:
        names = {}
        exec(f"{script.columns['reply']}\n{script.columns['test']}", names)
        assert script.columns["entry_point"] in names
        assert script.columns["entry_point"] in script.text


@pytest.mark.parametrize("name", RECIPES)
def test_no_script_nearly_repeats_another(name):
    """One text may be asked of several sounds or pictures, but never twice of the same."""
    scripts = benchmark(name).plan.scripts.values()
    about = ("context", "context_cue", "context_sound", "tune", "picture", "follows", "word")
    items = Counter((s.text, str(s.overrides.get("voice")), *map(s.columns.get, about)) for s in scripts)
    assert [item for item, count in items.items() if count > 1] == []
    for own in grouped(scripts, lambda script: script.language).values():
        assert near_duplicates(sorted({script.text for script in own})) == []


@pytest.mark.parametrize(
    ("original", "planted"),
    [
        (
            "I'm taking the train to the coast on Saturday morning.",
            "I'm taking the bus to the coast on Saturday morning.",
        ),
        ("On Friday we meet to finish the poster.", "We meet on Friday, to finish the poster!"),
        ("修水管的师傅说明天午饭后过来，家里得留个人。", "修水管的师傅说后天午饭后过来，家里得留个人。"),
    ],
)
def test_a_planted_near_duplicate_is_found(original, planted):
    assert near_duplicates([original, "The parcel came this morning.", "包裹今天早上到了。", planted]) == [
        (original, planted)
    ]


@pytest.mark.parametrize("name", [name for name in RECIPES if name != "sts-bench"])
def test_no_script_gives_its_cue_away(name):
    plan = benchmark(name).plan
    # This task sets the words against the voice, so its words must state a feeling.
    cued = [s for s in plan.scripts.values() if s.cues and s.columns.get("task") != "audio_text_consistency"]
    assert len(cued) >= 80
    assert {s.id: found for s in cued if (found := giveaways(s.text, cue_attributes(s, plan.catalogue)))} == {}


@pytest.mark.parametrize(
    ("text", "cue", "word"),
    [
        ("I'm so Happy about the parcel.", "emotion.happy", "Happy"),
        ("It has rained since noon.", "sound.rain", "rained"),
        ("I'm scared of the dentist.", "emotion.fearful", "scared"),
        ("Where did I leave my umbrella?", "sound.rain", "umbrella"),
        ("我今天特别高兴。", "emotion.happy", "高兴"),
        ("我退休以后就住在这儿。", "age.elderly", "退休"),
        ("The train is by the window.", "sound.rain", None),
        ("The train is by the window.", "sound.wind", None),
    ],
)
def test_a_planted_cue_word_is_found_and_part_of_a_word_is_not(text, cue, word):
    assert giveaways(text, [bundled_catalogue()[cue]]) == ([(cue, word)] if word else [])


def test_the_telling_words_belong_to_real_attributes():
    assert [i for i in TELLING_WORDS if i not in bundled_catalogue()] == []


@pytest.mark.parametrize("name", RECIPES)
def test_the_card_says_that_the_text_is_model_written(name):
    recipe = benchmark(name).plan.recipe
    assert "model-written" in (recipe.path.parent / recipe.values["card"]).read_text(encoding="utf-8")
