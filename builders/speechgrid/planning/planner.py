"""Turns a recipe into a plan."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from importlib.metadata import entry_points
from pathlib import Path

from speechgrid.core.catalogue import SCENE_DIMENSIONS, Attribute, Catalogue, bundled_catalogue
from speechgrid.core.digests import derive_seed
from speechgrid.core.errors import InputError, Problem, Problems, suggest
from speechgrid.core.messages import counted, listed
from speechgrid.core.paths import cache_dir
from speechgrid.core.plugins import CHECKS_GROUP
from speechgrid.core.values import as_list
from speechgrid.inputs.limits import MAX_CLIPS
from speechgrid.inputs.recipe import Recipe, RecipeLike, read_recipe
from speechgrid.inputs.recordings import Recording, read_recordings
from speechgrid.inputs.scripts import Script, read_scripts
from speechgrid.planning.answers import answer_warnings
from speechgrid.planning.cast import Cast
from speechgrid.planning.casting import Casting
from speechgrid.planning.clips import ClipMaker
from speechgrid.planning.design import Design, read_designs, script_axes
from speechgrid.planning.guests import Guests
from speechgrid.planning.ratings import read_ratings
from speechgrid.planning.recorded_files import opened
from speechgrid.planning.records import LeftOut, Plan
from speechgrid.planning.selection import draw_voices, family_key, limited, linked_script
from speechgrid.planning.splits import Splits, same_words, split_keys
from speechgrid.planning.takes import TakeMaker
from speechgrid.scenes.library import SoundLibrary
from speechgrid.styles.combinations import edit_problem
from speechgrid.voices.roster import Roster


def make_plan(
    recipe_name: RecipeLike,
    *,
    limit: int | None = None,
    engine: str | None = None,
    sounds: str | Path | None = None,
    cache: Path | str | None = None,
    open_recordings: bool = False,
    download: bool = False,
    visitor: str | None = None,
) -> Plan:
    """List the clips that a recipe asks for. Raises InputError with all the problems that can be seen at once.

    `open_recordings` finds broken audio files and TextGrids too, and `download` fetches the open sound pack.
    A `visitor` is about to record: `missing_takes` then has all that they are asked for, recorded or not.
    """
    if limit is not None and limit < 1:
        raise InputError(f"--limit is a number of scripts, at least 1, not {limit}.")
    recipe = read_recipe(recipe_name)
    problems = Problems()
    catalogue = bundled_catalogue().extended(_own_attributes(recipe, problems))
    library = SoundLibrary.open(_sound_source(recipe, sounds), catalogue, cache_dir(cache), download=download)
    catalogue = catalogue.extended(library.extra_attributes())
    scripts, recordings = _read_tables(recipe, problems)
    warnings: list[str] = []
    if open_recordings:
        recordings = opened(recordings, problems, warnings)
    cast = Cast(engine, Roster(recipe, problems))
    problems += cast.add_recordings(recordings, scripts, catalogue)
    recorded = sorted(cast.recorded_styles, key=lambda style: [attribute.id for attribute in style])
    with problems.collecting():
        designs = read_designs(recipe, catalogue, cast, Design(styles=recorded or [()]))
    chosen_ids: list[str] = []
    for pattern in recipe.chosen_voices:
        with problems.collecting("--voices"):
            chosen_ids += cast.named(pattern)
    if "card" in recipe.values and not recipe.file(recipe.values["card"]).is_file():
        problems.append(recipe.problem(f"the card {recipe.values['card']!r} does not exist. Check the path.", "card"))
    problems.raise_if_any()

    for script in scripts.values():
        with problems.collecting():
            linked_script(script, "context", scripts)
            family_key(script, scripts)
    problems.raise_if_any()

    ratings = read_ratings(recordings, catalogue)
    named = {*chosen_ids, *(i for design in designs.values() for i in design.voices)}
    named |= {i for script in scripts.values() for i in script.overrides.get("voice", ())}
    guests = Guests(recipe, catalogue, named | cast.speaker_ids, visitor)
    keys = split_keys(scripts)
    castings = {}
    for script in scripts.values():
        with problems.collecting(script.table.path, script.row):
            family, design = family_key(script, scripts), designs[script.table.key]
            if cast.speaking(chosen_ids, script.language):
                design = replace(design, voices=chosen_ids)
            castings[script.id] = _casting(script, family, keys[script.id], design, recipe, catalogue, cast, guests)
    # Every voice that could be drawn counts, so that which ones are drawn moves none to another split.
    own_voices = {v.id: v for casting in castings.values() for v in (*casting.voices, *casting.partners)}
    splits = Splits(recipe, same_words(scripts, keys), own_voices.values())
    # Guests join once the voices have been drawn and dealt out to splits, so that they sway neither.
    for casting in list(castings.values()) if guests else ():
        with problems.collecting(casting.script.table.path, casting.script.row):
            castings[casting.script.id] = _with_guests(casting, guests, named, catalogue)
    recordings += opened(guests.recordings(), problems, warnings) if open_recordings else guests.recordings()
    problems += _member_problems(recipe, splits, list(castings.values()))
    problems.raise_if_any()

    chosen = [castings[script.id] for script in limited(scripts, limit)]
    size = sum(casting.axes.size() * len(casting.speakers) for casting in chosen)
    if size > MAX_CLIPS:
        fix = "Use `sample`, `cross: one_factor` or --limit."
        raise InputError(recipe.problem(f"the cross has {size:,} clips; the limit is {MAX_CLIPS:,}. {fix}"))
    takes = TakeMaker(recipe, catalogue, library, cast, guests, splits)
    maker = ClipMaker(recipe, catalogue, takes, splits)
    clips = []
    for casting in chosen:
        with problems.collecting(casting.script.table.path, casting.script.row):
            clips += maker.clips(casting)
    warnings += answer_warnings(recipe, clips)
    problems.raise_if_any()
    voices = list({v.id: v for casting in castings.values() for v in (*casting.speakers, *casting.partners)}.values())
    left_out = [LeftOut(what, count, reason) for (what, reason), count in sorted(maker.left_out.items())]
    missing = list(takes.missing_takes)
    warnings += [
        *cast.roster.warnings(voices),
        *(_unreplaced_voices(castings.values(), cast, chosen_ids) if chosen_ids else ()),
        *splits.warnings,
        *ratings.warnings(),
        *_missing_checks(recipe),
        *guests.warnings(is_whole_plan=limit is None),
    ]
    return Plan(
        recipe, catalogue, library, scripts, recordings, voices, clips, left_out, missing, warnings, ratings=ratings
    )


def is_generated(sounds: str | Path | None) -> bool:
    """Whether it asks for no recorded sounds."""
    return sounds is None or (sounds == "generated" and not Path(sounds).is_dir())


def _sound_source(recipe: Recipe, chosen: str | Path | None) -> str | Path | None:
    """What --sounds names, or else the recipe. None stands for generated sounds alone."""
    source = recipe.sounds if chosen is None else chosen
    if chosen is None and isinstance(source, Path) and not source.exists():
        fault = f"`sounds` names {source}, which does not exist. Give `open`, a folder or a dataset's ORG/NAME."
        raise InputError(recipe.problem(fault, "sounds"))
    return None if is_generated(source) else source


def _unreplaced_voices(castings: Iterable[Casting], cast: Cast, chosen_ids: Sequence[str]) -> Iterator[str]:
    scripts = [casting.script for casting in castings]
    if others := sorted({s.language for s in scripts if not cast.speaking(chosen_ids, s.language)}):
        yield f"--voices has no voice for {listed(others)}, so those scripts keep the recipe's voices."
    if own := sum("voice" in script.overrides for script in scripts):
        yield f"--voices does not replace a row's own `voice`, which holds for {counted(own, 'script')}."


def _own_attributes(recipe: Recipe, problems: Problems) -> list[Attribute]:
    attributes = [Attribute.from_entry(entry) for entry in recipe.values.get("attributes", ())]
    for index, attribute in enumerate(attributes):
        if attribute.dimension not in SCENE_DIMENSIONS and (problem := edit_problem(attribute)):
            problems.append(recipe.problem(problem, "attributes", index))
    return attributes


def _missing_checks(recipe: Recipe) -> Iterator[str]:
    own = recipe.values.get("attributes", ())
    known = {a.check for a in bundled_catalogue()} | entry_points(group=CHECKS_GROUP).names if own else set()
    for entry in own:
        if (check := entry.get("check", "none")) not in known:
            yield f"{entry['id']} names the check {check!r}, which is not installed and will not run."


def _read_tables(recipe: Recipe, problems: Problems) -> tuple[dict[str, Script], list[Recording]]:
    scripts: dict[str, Script] = {}
    recordings: list[Recording] = []
    for spec in recipe.tables("scripts"):
        with problems.collecting(*recipe.place(*spec.key)):
            for script in read_scripts(spec):
                if (first := scripts.setdefault(script.id, script)) is not script:
                    twin = f"{first.table.path.name}, row {first.row}"
                    what = "text" if first.text == script.text else f"id {script.id!r}"
                    problems.append(script.problem(f"the same {what} as {twin}. Give each row an `id` of its own."))
    for spec in recipe.tables("recordings"):
        with problems.collecting(*recipe.place(*spec.key)):
            found, faults = read_recordings(spec)
            recordings += found
            problems += faults
    # Beside scripts, an empty table is where a speaker starts: `plan --sheet` lists what to record.
    if not (scripts or recordings or problems):
        problems += [
            Problem("the table has no rows. Add a take under the header.", t.path) for t in recipe.tables("recordings")
        ]
    return scripts, recordings


def _casting(
    script: Script,
    family: str,
    split_key: str,
    design: Design,
    recipe: Recipe,
    catalogue: Catalogue,
    cast: Cast,
    guests: Guests,
) -> Casting:
    named = script.overrides.get("voice")
    available = cast.speaking(named or design.voices, script.language)
    sample = {} if named else design.sample or {}
    drawn = draw_voices(available, sample, recipe.seed, family, "voices")
    voices = {v.id: v for v in (*drawn, *cast.speakers_of(script))}
    if not voices and (named or not guests.speak(script.language)):
        listed = ", ".join(named or design.voices) or "none is listed"
        raise InputError(
            f"no voice speaks {script.language!r} ({listed}). Add one to `voices`: "
            f"`build-dataset voices --language {script.language}` lists them."
        )
    # Where a script has voices of each gender, they answer each other; else the first listed would answer them all.
    partners = [
        *(drawn if "voices_per_gender" in sample else ()),
        *available,
        *cast.speaking(design.voices, script.language),
    ]
    axes = script_axes(script, design, catalogue, recipe.seed, family)
    names_styles = design.names_styles or bool(script.cues) or "styles" in script.overrides
    seed = derive_seed(recipe.seed, script.id, "partner") if "voices_per_gender" in sample else None
    speaking = list(voices.values())
    return Casting(script, split_key, axes, speaking, partners, design.prompts, names_styles, partner_seed=seed)


def _with_guests(casting: Casting, guests: Guests, named_ids: Collection[str], catalogue: Catalogue) -> Casting:
    script = casting.script
    texts = [casting.read_aloud(requested, catalogue) for requested in casting.axes.requests]
    # A row that names its voice may be about that voice, as in a question on the speaker's gender.
    joining = guests.joining(texts, script.language, casting.voices, open_to_all="voice" not in script.overrides)
    # Someone whom the recipe names is asked only for the scripts that it gives them.
    joining = [voice for voice in joining if not (voice.id == guests.visitor_id and voice.id in named_ids)]
    return replace(casting, voices=[guests.described(voice) for voice in casting.voices], guests=joining)


def _member_problems(recipe: Recipe, splits: Splits, castings: list[Casting]) -> list[Problem]:
    known = {v.id for c in castings for v in c.speakers} if splits.by_voice else {c.split_key for c in castings}
    what = "voice" if splits.by_voice else "script (or translation id, first turn or context)"
    faults = [f"{name!r}, which is no {what}.{suggest(name, known)}" for name in splits.members if name not in known]
    for split, members in recipe.values.get("splits", {}).get("members", {}).items():
        twice = [name for name in as_list(members) if splits.members[name] != split]
        faults += [f"{name!r} in both {split} and {splits.members[name]}. Keep one." for name in twice]
    return [recipe.problem(f"`members` names {fault}", "splits", "members") for fault in faults]
