"""EchoMind's cue labels. Its scripts compare them as exact strings."""

from __future__ import annotations

VARIANTS = ("target", "neutral", "alternative")
DATA_TYPES = ("synthesis", "human")
MAX_CHOICES = 4

SPOKEN_INFO = {
    "gender.male": "male",
    "gender.female": "female",
    "age.child": "child",
    "age.adult": "adult",
    "age.elderly": "elderly",
    "timbre.hoarse": "Hoarse voice",
    "state.tired": "vocal fatigue",
    "event.breath": "breathless sound / gasping sound / heavy breathing sound",
    "event.cry": "sobbing sound",
    "emotion.happy": "happy-toned expressive voice",
    "emotion.sad": "sad-toned expressive voice",
    "emotion.surprised": "surprise-toned expressive voice",
    "emotion.angry": "angry-toned expressive voice",
    "emotion.fearful": "fear-toned expressive voice",
    "emotion.disgusted": "disgust-toned expressive voice",
    "volume.shout": "shout",
    "volume.whisper": "whisper",
    "pace.fast": "fast speaking pace",
    "pace.slow": "slow speaking pace",
    "event.cough": "cough voice",
    "event.sigh": "sigh sound",
    "event.laugh": "laughter sound",
    "event.yawn": "yawn sound",
    "event.moan": "moan sound",
    "sound.wind": "sound of wind blowing",
    "sound.thunder": "sound of thunderstorm and thunder",
    "sound.rain": "sound of raining",
    "sound.driving": "sound of driving a car",
    "sound.subway": "sound of subway",
    "sound.sea": "sound of sea waves",
    "sound.basketball": "sound of playing basketball",
    "sound.applause": "sound of applause from a crowd",
    "sound.cheering": "sound of crowd cheering",
    "sound.babble": "sound of crowd's chatter",
    "sound.children_playing": "sound of children playing",
    "sound.children_speaking": "sound of children speaking",
    "sound.dog": "sound of dog(s) barking",
    "sound.alarm": "sound of alarm clock ringing",
    "sound.ringtone": "sound of ringtone",
    "sound.horn": "sound of vehicle honking",
    **{f"sound.music_{mood}": f"sound of {mood} music" for mood in ("happy", "funny", "sad", "exciting", "angry")},
}
