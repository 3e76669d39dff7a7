"""Stand-ins for the audio and pictures in a row. They are turned into bytes only while a shard is written."""

from __future__ import annotations

from dataclasses import dataclass, field
from pathlib import Path

from speechgrid.core.catalogue import Attribute
from speechgrid.core.clips import ClipRecord
from speechgrid.core.records import Sound

# Raise it with any change to how pictures are drawn or media files are encoded: shards are then written again.
MEDIA_VERSION = 1


@dataclass(frozen=True, slots=True)
class ClipAudio:
    clip_id: str
    pcm_sha256: str
    container: str = "wav"

    @classmethod
    def of(cls, clip: ClipRecord, container: str = "wav") -> ClipAudio:
        return cls(clip.id, clip.pcm_sha256, container)


@dataclass(frozen=True)
class SoundAudio:
    """A sound with no speech."""

    sound: Sound
    attribute: Attribute


@dataclass(frozen=True)
class TuneAudio:
    spec: str


@dataclass(frozen=True)
class AudioFile:
    sha256: str
    path: Path = field(compare=False)


@dataclass(frozen=True)
class Picture:
    spec: str


@dataclass(frozen=True)
class ImageFile:
    sha256: str
    path: Path = field(compare=False)


Media = ClipAudio | SoundAudio | TuneAudio | AudioFile | Picture | ImageFile
