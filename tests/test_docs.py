import contextlib
import functools
import io
import itertools
import re
import shlex
import shutil
from collections import Counter
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

from speechgrid.cli.main import main
from speechgrid.core.markup import without_markup
from support.attribute_page import PAGE, page
from support.cli import run
from support.recipes import FEMALE, SENTENCES, write_csv, write_recipe

ROOT = Path(__file__).resolve().parent.parent
README, SPREADSHEET_GUIDE = ROOT / "README.md", ROOT / "docs" / "first-dataset.md"
PAGES = [README, *sorted((ROOT / "docs").glob("*.md"))]
_STEP = re.compile(r"(?:`([\w/.-]+)`:\n\n)?^```(\w+)\n(.*?)^```", re.M | re.S)
# The time that a build took, what its cache had, and the length of speech, which varies a little between processors.
_VARYING = re.compile(r" in [\d.]+ s$|[\d.]+ (?:s|min) of audio; \d+ from the cache$", re.M)


def blocks(path):
    return re.findall(r"^```(\w*)\n(.*?)^```", path.read_text("utf-8"), re.M | re.S)


def follow(path):
    """Does what a page says in the working folder, and returns how many of its outputs were compared.

    A block after "`FILE`:" is saved as that file, or must equal it if it is in examples/. `sh` and `python` blocks are
    run. A `text` block is what the last command printed, with `...` for lines that are left out.
    """
    printed, compared = "", 0
    for file, language, block in _STEP.findall(path.read_text("utf-8")):
        if file.startswith("examples/"):
            assert Path(file).read_text("utf-8") == block
        elif file:
            Path(file).write_text(block, "utf-8")
        elif language == "python":
            with contextlib.redirect_stdout(io.StringIO()) as stdout:
                exec(block, {})
            printed = stdout.getvalue()
        elif language == "sh":
            for command in re.findall(r"^build-dataset (.*)", block, re.M):
                args = shlex.split(command, comments=True)
                is_build = args[0].endswith(".yaml")  # Starting workers would take longer than the build.
                result = run(*args, *(["--jobs", "1"] if is_build else []))
                assert result.exit_code == 0, result.output
                printed = result.stdout
        elif language == "text":
            assert shows(block, printed), f"{path.name} shows:\n{block}\nbut the output is:\n{printed}"
            compared += 1
    return compared


def shows(shown, printed):
    pieces = re.split(r"^\.\.\.\n", _VARYING.sub("", shown), flags=re.M)
    return re.fullmatch(r"(?:.*\n)*".join(map(re.escape, pieces)), _VARYING.sub("", printed)) is not None


@functools.cache
def anchors(path):
    """As GitHub makes them: a heading that is repeated gets a number."""
    tokens = MarkdownIt().parse(path.read_text("utf-8"))
    headings = [inline for opening, inline in itertools.pairwise(tokens) if opening.type == "heading_open"]
    titles = ("".join(part.content for part in heading.children) for heading in headings)
    counts = Counter(re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles)
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def test_the_readme_leads_from_a_recipe_to_the_scores_that_it_shows(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    assert follow(README) == 1


def test_the_spreadsheet_guide_runs_and_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert follow(SPREADSHEET_GUIDE) == 5
    assert (tmp_path / "kitchen.html").is_file()


def test_shown_output_may_leave_out_lines_only_where_it_says_so():
    printed = "Built a in 1.5 s\nkept 4\nrejected 2\n"
    assert shows("Built a in 20.1 s\n...\nrejected 2\n", printed)
    for shown in ("...\nkept 3\n...\n", "...\nkept 4\n", "...\nrejected 2\n...\nkept 4\n...\n"):
        assert not shows(shown, printed)


def test_the_readme_lists_every_page():
    manual = README.read_text("utf-8").partition("\n## Manual\n")[2]
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", manual)) == {page.name for page in PAGES[1:]}


def test_the_example_of_readings_prints_what_it_shows(tmp_path):
    path = ROOT / "docs" / "reading.md"
    recipe = write_recipe(tmp_path)
    (tmp_path / "scripts.csv").write_text(dict(blocks(path))["csv"], "utf-8")
    shown = re.search(r"^  (  readings .*\n)  (.*\n)", path.read_text("utf-8"), re.M)
    assert shown[1] + shown[2] in run("plan", recipe).stdout


def test_every_recipe_and_part_of_one_in_the_docs_is_valid(tmp_path):
    write_csv(tmp_path / "scripts.csv", [{"text": text} for text in SENTENCES])
    write_csv(tmp_path / "requests.csv", [{"text": SENTENCES[0], "requested": "emotion.sad"}])
    unfollowed = [path for path in PAGES if path not in (README, SPREADSHEET_GUIDE)]  # Those two are built above.
    recipes = [block for path in unfollowed for language, block in blocks(path) if language == "yaml"]
    least = {"name": "a", "version": "1.0.0", "license": "cc-by-4.0", "scripts": "scripts.csv", "voices": FEMALE}

    assert len(recipes) >= 3
    for recipe in recipes:
        given = least if "extends" in yaml.safe_load(recipe) else yaml.safe_load(recipe)
        lacking = "".join(f"{key}: {value}\n" for key, value in least.items() if key not in given)
        (tmp_path / "recipe.yaml").write_text(lacking + recipe, "utf-8")
        assert "is a valid recipe" in run("validate", tmp_path / "recipe.yaml").output, recipe


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere_and_commands_have_the_options_shown(path):
    text = path.read_text("utf-8")
    assert text.startswith("# ")
    broken = []
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", without_markup(text)):
        target = path.parent / name if name else path
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(f"{name}#{anchor}")
    assert not broken, ", ".join(broken)
    for first, rest in re.findall(r"build-dataset ([\w./-]+)([^`\n#]*)", text):
        command = main.get_command(None, first) or main.get_command(None, "build")
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= known | {"--help"}, f"{first}{rest}"


def test_the_attribute_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "run `make docs`"
