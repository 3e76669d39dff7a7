"""Scripted stand-ins for a judge. They read the prompt that they are sent, and know nothing else of the row.

    with chat_server(judges.respond):  # --judge openai/anything
    --judge judges.MODEL               # The same judge as a function.

They compare letters and understand nothing, so they tell a copy of the reference from nonsense, and no more.
"""

import html
import re
from difflib import SequenceMatcher

MODEL = f"{__file__}:judge"


class Prompt:
    """The user's message of a judge's request."""

    def __init__(self, text):
        self.text = text
        self.code, asked = re.search(r"^VERDICT-(\w+):(.*)\Z", text, re.M).groups()
        self.grades = re.findall(r"(\w+)=\?", asked)

    def blocks(self, tag):
        found = re.findall(rf"^<{tag}-{self.code}[^>]*>\n(.*?)\n?</{tag}-{self.code}>$", self.text, re.M | re.S)
        return [html.unescape(block) for block in found]

    @property
    def targets(self):
        """The references, or else the sentence that the rubric quotes, or else the rubric, or else the user's words."""
        rubrics = self.blocks("rubric")
        quoted = [sentence for rubric in rubrics for sentence in re.findall("“(.*)”", rubric)]
        return self.blocks("reference") or quoted or rubrics or self.blocks("user")[-1:]

    def grade(self, tag="reply"):
        return 1 + round(4 * max(likeness(self.blocks(tag)[0], target) for target in self.targets))

    def verdict(self, **grades):
        return f"VERDICT-{self.code}: " + " ".join(f"{name}={value}" for name, value in grades.items())


def likeness(text, target):
    """From 0 to 1. Unrelated sentences share about a third of their letters in order, which counts as nothing."""
    ratio = SequenceMatcher(None, _letters(text), _letters(target), autojunk=False).ratio()
    return max(0, 2 * ratio - 1)


def _letters(text):
    return " ".join(re.findall(r"\w+", text.casefold()))[:1000]


def _mentions(text, words):
    return bool(_letters(words)) and f" {_letters(words)} " in f" {_letters(text)} "


def answer(text):
    """It cannot hear, so it gives a voice the grade of its words. It quotes the reply, as real judges do."""
    prompt = Prompt(text)
    if prompt.grades == ["better"]:
        first, second = prompt.grade("reply_1"), prompt.grade("reply_2")
        better = "tie" if first == second else 1 if first > second else 2
        return f"They come to {first} and {second}.\n{prompt.verdict(better=better)}"
    reply = prompt.blocks("reply")[0]
    if prompt.grades == ["choice"]:
        choices = re.findall(r"^([A-Z])\. (.*)", prompt.blocks("choices")[0], re.M)
        named = [letter for letter, words in choices if _mentions(reply, words)]
        grades = {"choice": named[0] if len(named) == 1 else "none"}
    elif prompt.grades == ["answer"]:
        is_named = any(_mentions(reply, accepted) for accepted in prompt.blocks("accepted"))
        grades = {"answer": "accepted" if is_named else "none"}
    else:
        grades = dict.fromkeys(prompt.grades, prompt.grade())
        if "voice" in grades and not prompt.blocks("requested"):
            grades["voice"] = "none"
    return f"The reply says:\n{reply[:500]}\n{prompt.verdict(**grades)}"


def judge(row):
    return answer(row["turns"][-1]["text"])


def text_in(body):
    """The user's message of a request to the chat server."""
    content = body["messages"][-1]["content"]
    return content if isinstance(content, str) else "".join(part.get("text", "") for part in content)


def respond(body):
    return answer(text_in(body))


def always(**grades):
    """For the chat server: a judge that gives these grades to everything."""
    return lambda body: Prompt(text_in(body)).verdict(**grades)
