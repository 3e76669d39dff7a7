import pytest

from speechgrid.classifiers.accuracy import Trial, class_accuracies
from speechgrid.classifiers.classifier import class_id
from speechgrid.classifiers.specs import parse_specs
from speechgrid.core.catalogue import bundled_catalogue
from speechgrid.core.errors import InputError
from speechgrid.inputs.recipe import read_recipe
from support.recipes import write_recipe


def trials(label, sources=4, **answers):
    named = [name for name, count in answers.items() for _ in range(count)]
    return [Trial(label, f"s{n % sources}", name) for n, name in enumerate(named)]


def test_accuracy_and_false_alarms_weigh_each_class_alike():
    found = class_accuracies([*trials("a", a=8, b=2), *trials("b", b=9, a=1), *trials("c", c=1000)])
    assert (found["a"].accuracy, found["a"].false_alarms, found["a"].counts) == (0.8, 0.05, True)


@pytest.mark.parametrize(
    ("own", "others"),
    [
        pytest.param(trials("a", a=19, b=21), trials("b", b=40), id="wrong more often than right"),
        pytest.param(trials("a", a=40), trials("b", a=7, b=33), id="says it of other classes too"),
        pytest.param(trials("a", a=48, b=32), trials("b", a=5, b=35), id="too often for so low an accuracy"),
        pytest.param(trials("a", a=40), trials("b", a=40), id="says it of everything"),
        pytest.param(trials("a", a=6, b=4), trials("b", b=40), id="could be luck"),
        pytest.param(trials("a", a=4), [*trials("b", b=40), *trials("c", c=40)], id="too few recordings"),
        pytest.param(trials("a", sources=1, a=40), trials("b", b=40), id="one source"),
        pytest.param(trials("a", a=40), [], id="never played anything else"),
    ],
)
def test_its_word_does_not_count(own, others):
    assert not class_accuracies([*own, *others])["a"].counts
    assert class_accuracies([*trials("a", a=40), *trials("b", b=40)])["a"].counts


@pytest.mark.parametrize(
    ("name", "ours"),
    [
        ("Vehicle horn, car horn, honking", "sound.horn"),
        ("Vehicle_horn_and_car_horn_and_honking", "sound.horn"),
        ("Chuckle, chortle", "event.laugh"),
        ("ang", "emotion.angry"),
        ("ANGER", "emotion.angry"),
        ("sad", "emotion.sad"),
        ("Sad music", "sound.music_sad"),
        ("disgust", "emotion.disgusted"),
        ("neu", "neutral"),
        ("Neutral", "neutral"),
        ("LABEL_3", "LABEL_3"),
        ("Babbling", "Babbling"),  # A baby's, in AudioSet.
    ],
)
def test_other_people_s_classes_are_known_by_our_ids(name, ours):
    assert class_id(name, bundled_catalogue()) == ours


def test_a_recipe_s_paths_are_its_own_and_are_not_published(tmp_path):
    (tmp_path / "private" / "actors").mkdir(parents=True)
    recipe = read_recipe(write_recipe(tmp_path, classifiers=["examples:private/actors", "examples:open"]))
    specs = parse_specs(["hf:org/name@v1", "examples:open"], recipe)
    assert list(map(str, specs)) == ["examples:actors", "examples:open", "hf:org/name@v1"]
    assert specs[0].source == tmp_path.resolve() / "private" / "actors"


def test_every_miswritten_classifier_is_named_at_once(tmp_path):
    recipe = read_recipe(write_recipe(tmp_path, classifiers="ravdess"))
    with pytest.raises(InputError) as error:
        parse_specs(["examples:./nowhere", "hf:"], recipe)
    first, second, third = map(str, error.value.problems)
    assert "recipe.yaml, line" in first and "examples:DATASET or hf:ORG/NAME, not 'ravdess'" in first
    assert "names no folder" in second and "not 'hf:'" in third
