"""The bundled benchmarks as planned, so that no audio is made."""

import functools
import json
import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np
from rapidfuzz import fuzz, process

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
