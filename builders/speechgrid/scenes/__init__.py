"""What surrounds the speech: sounds, rooms and channels."""

from importlib.metadata import version

# Goes in cache keys. Raise the number with any change to the sounds or mixes that this subpackage makes.
# Babble is spoken by the eSpeak NG inside piper-tts.
VERSION = (3, version("piper-tts"))
