"""A script with those who speak it, and the words that they are given."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from speechgrid.core.catalogue import Catalogue
from speechgrid.core.errors import InputError
from speechgrid.core.markup import without_markup
from speechgrid.core.records import Request, Voice
from speechgrid.inputs.scripts import Script, joined, text_parts
from speechgrid.planning.design import Axes
from speechgrid.planning.requests import join_instructions, phrase_requests


@dataclass(frozen=True)
class Casting:
    """A script with its axes and voices. `partners` are those who may take the other part of a dialogue.

    `guests` read it besides the voices that the recipe casts.
    """

    script: Script
    split_key: str
    axes: Axes
    voices: Sequence[Voice]
    partners: Sequence[Voice]
    prompts: Mapping[str, str]
    names_styles: bool
    guests: Sequence[Voice] = ()
    partner_seed: int | None = None

    @property
    def speakers(self) -> list[Voice]:
        return [*self.voices, *self.guests]

    def spoken_parts(
        self, requested: Sequence[Request], catalogue: Catalogue, *, literal: bool = False
    ) -> list[tuple[str, str]]:
        """Each part as it is written, and its `say`, which is empty unless other words or markup are to be spoken.

        A `literal` request is worded by the attributes' instructions as they stand.
        """
        script = self.script
        if self.prompts and script.language not in self.prompts:
            raise InputError(f"the recipe's `prompt` for this table has no {script.language!r} wording. Add one.")
        template = self.prompts.get(script.language, "{text}")
        fields = {}
        if "{request}" in template:
            if "requested" not in script.overrides:
                raise InputError("the prompt speaks a request, but `requested` is empty. Fill it in, or write `none`.")
            phrase = join_instructions if literal else phrase_requests
            fields["request"] = phrase(requested, catalogue, script.language)

        def parts(text: str) -> list[str]:
            return text_parts(re.sub(r"\{(text|request)\}", lambda match: fields.get(match[1], text), template))

        written = map(without_markup, parts(script.text))
        return [
            (text, say * (say != text)) for text, say in zip(written, parts(script.say or script.text), strict=True)
        ]

    def read_aloud(self, requested: Sequence[Request], catalogue: Catalogue) -> str:
        """What a guest is shown, to read in one take."""
        parts = self.spoken_parts(requested, catalogue)
        return joined([without_markup(say or text) for text, say in parts], self.script.language)
