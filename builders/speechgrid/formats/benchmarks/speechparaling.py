"""SpeechParaling-Bench's files and dimensions."""

from __future__ import annotations

from dataclasses import dataclass

LANGUAGE_FOLDERS = {"en": "en", "zh": "ch"}


@dataclass(frozen=True)
class Subset:
    name: str
    group: str
    audio_folder: str
    config: str

    def prompts_file(self, language: str) -> str:
        return f"jsonl_prompt_{LANGUAGE_FOLDERS[language]}/{self.group}/{self.name}.jsonl"

    def audio_file(self, language: str, line: int, digits: int = 3) -> str:
        prefix = self.audio_folder.rpartition("/")[2]
        return f"audio_dataset_{LANGUAGE_FOLDERS[language]}/{self.audio_folder}/{prefix}_{line:0{digits}d}.wav"


SUBSETS = {
    subset.name: subset
    for subset in (
        *(
            Subset(name, "para_con", f"para_con/con_{name}", "control")
            for name in ("short_sin", "long_sin", "short_multi", "long_multi", "abs")
        ),
        Subset("dyn_var", "dyn_var", "dyn_var", "dynamic"),
        *(Subset(name, "sit_ada", f"sit_ada/{name}", "situational") for name in ("sit_sin", "sit_multi")),
    )
}

# Their name for each dimension of the catalogue.
DIMENSIONS = {
    "age": {"en": "Age", "zh": "年龄"},
    "pitch": {"en": "Pitch", "zh": "音高"},
    "timbre": {"en": "Timbre", "zh": "音质"},
    "pace": {"en": "Pace", "zh": "语速"},
    "volume": {"en": "Volume", "zh": "音量"},
    "pause": {"en": "Pause", "zh": "停顿"},
    "rhythm": {"en": "Rhythm", "zh": "节奏"},
    "stress": {"en": "Stress", "zh": "重音"},
    "emotion": {"en": "Emotion", "zh": "情感"},
    "state": {"en": "Cognitive State", "zh": "认知状态"},
    "event": {"en": "Non-Linguistic Vocalizations", "zh": "非语言发声"},
    "attitude": {"en": "Attitude", "zh": "态度"},
}
