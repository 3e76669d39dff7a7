import re
import shlex
from pathlib import Path

import pytest
import yaml

from speechgrid.cli.main import main
from speechgrid.core.markup import without_markup
from support.attribute_page import PAGE, page
from support.cli import run
from support.recipes import FEMALE, SENTENCES, write_csv, write_recipe

ROOT = Path(__file__).resolve().parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(path):
    return re.findall(r"^```(\w*)\n(.*?)^```", path.read_text("utf-8"), re.M | re.S)


def test_the_tutorial_runs_and_prints_what_it_shows(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for language, block in blocks(ROOT / "docs" / "first-dataset.md"):
        if language == "python":
            exec(block, {})
        for step in block.split("$ build-dataset ")[1:] if language == "console" else ():
            command, *shown = step.splitlines()
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.output
            assert all(line in result.stdout for line in shown)
    assert (tmp_path / "kitchen.html").is_file()


def test_the_example_of_readings_prints_what_it_shows(tmp_path):
    path = ROOT / "docs" / "reading.md"
    recipe = write_recipe(tmp_path)
    (tmp_path / "scripts.csv").write_text(dict(blocks(path))["csv"], "utf-8")
    shown = re.search(r"^  (  readings .*\n)  (.*\n)", path.read_text("utf-8"), re.M)
    assert shown[1] + shown[2] in run("plan", recipe).stdout


def test_every_recipe_and_part_of_one_in_the_docs_is_valid(tmp_path):
    write_csv(tmp_path / "scripts.csv", [{"text": text} for text in SENTENCES])
    write_csv(tmp_path / "requests.csv", [{"text": SENTENCES[0], "requested": "emotion.sad"}])
    recipes = [block for path in PAGES for language, block in blocks(path) if language == "yaml"]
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
    for target in re.findall(r"\]\((?!https?:)([^)#]+)", without_markup(text)):
        assert (path.parent / target).exists(), target
    for first, rest in re.findall(r"build-dataset ([\w./-]+)([^`\n#]*)", text):
        command = main.get_command(None, first) or main.get_command(None, "build")
        known = {name for option in command.params for name in (*option.opts, *option.secondary_opts)}
        assert set(re.findall(r"(?<!\S)--[a-z-]+", rest)) <= known | {"--help"}, f"{first}{rest}"


def test_the_attribute_page_is_current():
    assert PAGE.read_text("utf-8") == page(), "run `make docs`"
