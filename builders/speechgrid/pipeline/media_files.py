"""Turns the media that a row names into file contents."""

from __future__ import annotations

from collections.abc import Mapping
from typing import assert_never

from speechgrid.core.audio import Audio
from speechgrid.core.levels import at_loudness
from speechgrid.inputs.audio_files import read_audio
from speechgrid.pipeline.jobs import BuildContext
from speechgrid.scenes.sources import sound_alone
from speechgrid.tasks.media import AudioFile, ClipAudio, ImageFile, Media, Picture, SoundAudio, TuneAudio

_SOUND_ALONE_S = 5.0


def media_content(context: BuildContext, clip_keys: Mapping[str, str], media: Media) -> bytes:
    rate_hz, loudness_lufs = context.audio.rate_hz, context.audio.loudness_lufs
    match media:
        case ClipAudio():
            flac = context.cache.require("clips", clip_keys[media.clip_id]).payload
            return flac if media.container == "flac" else Audio.decode(flac).encode("wav")
        case SoundAudio():
            return sound_alone(media.sound, media.attribute, _SOUND_ALONE_S, rate_hz, loudness_lufs).encode("wav")
        case TuneAudio():
            from speechgrid.media.tunes import play_tune

            return play_tune(media.spec, rate_hz, loudness_lufs).encode("wav")
        case AudioFile():
            return at_loudness(read_audio(media.path).resampled(rate_hz), loudness_lufs).encode("wav")
        case Picture():
            from speechgrid.media.pictures import draw_picture

            return draw_picture(media.spec)
        case ImageFile():
            return media.path.read_bytes()
        case _:
            assert_never(media)
