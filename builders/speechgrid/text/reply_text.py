"""A model's reply without its reasoning, its decoder's tags and its markup."""

from __future__ import annotations

import re
import unicodedata
from functools import lru_cache

# Patterns see no more of a reply than this, so the time to read one grows only with the cost of cutting it.
MAX_READ_CHARS = 4000
# Opens a reply whose beginning was cut off.
CUT = "\x00"

_DECODER_TAG = re.compile(r"<[|｜][^<>|｜]{1,40}[|｜]>|</?s>|<(?:pad|unk|eos|bos|end_of_turn)>")
_MARKUP = {
    r"[\x00\ue000-\uf8ff]": "",
    r"\$([^$\s]*[^$\s,/–-])\$": r"\1",
    r"<answer>|\\boxed": " answer: ",
    r"</answer>|\",\s*(?=\"\w+\":)": "\n",
    r"\\[dt]?frac\{(\d+)\}\{(\d+)\}": r"\1/\2",
    r"(?<=\d)\{,\}": ",",
    r"\^\{?\\circ\}?": "°",
    r"\\(?:times|cdot)\b|(?<=\d) ?\* ?(?=\d)": " × ",
    r"\\(?=[%$])|\\(?:text|textbf|mathrm|mathbf|left|right)\b|\\[()\[\],!]": "",
    r"```\w*|[*`{}\"“”「」]|__|\$(?![\d.])|(?<=\d)\$|(?<!\w)'|'(?!\w)": "",
    r"(?m)^ ?(?:#+|[-•>]) ": "",
    r" +": " ",
    r" ?\n[ \n]*": "\n",
}
_PLAIN_CHARACTERS = str.maketrans("’‘−⁄【】", "''-/[]")


def without_thinking(reply: str) -> str:
    """Thinking that never ends leaves nothing. Some servers drop the opening tag."""
    for tag in ("think", "thinking"):
        reply = reply.rpartition(f"</{tag}>")[2].partition(f"<{tag}>")[0]
    return reply


def without_reasoning(reply: str) -> str:
    """Without thinking, and without a decoder's tags."""
    return _DECODER_TAG.sub(" ", without_thinking(reply))


def plain_text(reply: str) -> str:
    """The reply as it would be read out, on single-spaced lines. Of a long one, `CUT` and its ending."""
    lines = (" ".join(line.split()) for line in without_reasoning(reply).splitlines())
    whole = "\n".join(filter(None, lines))
    # Normalising would turn 8½ into 81/2, and 2³ into 23.
    text = re.sub(r"(?=[¼-¾⅐-⅞])", " ", whole[-MAX_READ_CHARS:])
    text = re.sub(r"(?<=\d)(?=[⁰¹²³⁴-⁹])", "^", text)
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)，", "、", text)).translate(_PLAIN_CHARACTERS)
    for pattern, replacement in _MARKUP.items():
        text = re.sub(pattern, replacement, text)
    return CUT * (len(whole) > MAX_READ_CHARS) + text.strip()[-2 * MAX_READ_CHARS :]


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """For comparing short texts: in lower case, on one line, and without the punctuation around it."""
    return " ".join(plain_text(text).lower().split()).strip(" .,;:!。、")
