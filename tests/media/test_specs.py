import pytest

from speechgrid.core.errors import InputError
from speechgrid.media.specs import known_facts, parse_spec, unique_index

KEYS = {"bars": ("labels", "values", "title")}


def test_quoted_values_and_lists_are_read():
    spec = parse_spec("bars labels='Week 1, Week 2' values=3,-5", KEYS)
    assert spec.kind == "bars"
    assert spec.names("labels", 2, 2, 10) == ["Week 1", "Week 2"]
    assert spec.integers("values", -5, 5, 2) == [3, -5]
    assert spec.caption("title", 10) == ""


@pytest.mark.parametrize(
    ("source", "fix"),
    [("", "Start with one of: bars"), ("bar", "Did you mean 'bars'"), ("bars title='open", "Close its quotation")],
)
def test_a_bad_spec_says_how_to_fix_it(source, fix):
    with pytest.raises(InputError, match=fix):
        parse_spec(source, KEYS)


def test_every_bad_key_is_reported_at_once():
    with pytest.raises(InputError) as caught:
        parse_spec("bars lables=a values=1 values=2 title", KEYS)
    fixes = ["Did you mean 'labels'", "only once", "as key=value"]
    assert all(fix in problem.message for fix, problem in zip(fixes, caught.value.problems, strict=True))


@pytest.mark.parametrize("value", ["11", "-1", "2.5", "nan", "two"])
def test_a_number_must_be_whole_and_in_range(value):
    with pytest.raises(InputError, match="whole number from 0 to 10"):
        parse_spec(f"bars values={value}", KEYS).integer("values", 0, 10)


def test_a_tie_settles_nothing_but_zero_is_an_answer():
    assert known_facts(tied=unique_index([4, 4, 1], 4), first=unique_index([4, 1], 4)) == {"first": "0"}
