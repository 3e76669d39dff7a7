"""The reference replies of the bundled echomind."""

import re
from collections import Counter
from itertools import combinations

import pytest
from rapidfuzz import fuzz

from speechgrid.tasks.conversation import reference_replies
from support.bundled import benchmark, grouped

NEAR_COPY_SCORE = 75
MAX_OPENING_SHARE = 0.05


def words(text):
    return re.findall(r"[\w']+", text.casefold())


@pytest.fixture(scope="module")
def deliveries():
    """Script id, cue and references, read from the table so that cues which a default build leaves out are covered."""
    return [
        (script.id, cue.text, reference_replies(cue))
        for script in benchmark("echomind").scripts("dialogue")
        for cue in script.cues
        if "role" in cue.columns
    ]


def test_the_reply_is_the_first_reference():
    cues = [cue for script in benchmark("echomind").scripts("dialogue") for cue in script.cues if "role" in cue.columns]
    assert [cue.columns["reply"] for cue in cues] == [reference_replies(cue)[0] for cue in cues]


def test_every_conversation_row_has_three_references():
    assert {len(row["references"]) for row in benchmark("echomind").rows["conversation"]} == {3}


def test_a_delivery_has_three_references_that_are_not_near_copies(deliveries):
    assert len(deliveries) >= 1000
    assert [(script, cue) for script, cue, references in deliveries if len(references) != 3] == []
    alike = [
        (script, a, b)
        for script, _, references in deliveries
        for a, b in combinations(map(words, references), 2)
        if a[:3] == b[:3] or fuzz.token_sort_ratio(" ".join(a), " ".join(b)) >= NEAR_COPY_SCORE
    ]
    assert alike == []


def test_no_reference_serves_two_deliveries(deliveries):
    counts = Counter(text for _, _, references in deliveries for text in references)
    assert [text for text, count in counts.items() if count > 1] == []


def test_no_opening_dominates_the_references_of_a_cue_family(deliveries):
    """Overlap scores would otherwise reward a stock phrase."""
    families = grouped(deliveries, lambda delivery: delivery[1].partition(".")[0])
    assert "emotion" in families
    for family, own in families.items():
        openings = Counter(tuple(words(text)[:2]) for _, _, references in own for text in references)
        [(opening, count)] = openings.most_common(1)
        assert count <= MAX_OPENING_SHARE * openings.total(), (family, opening)


def test_no_reply_rests_on_a_moderate_pace():
    """One clip cannot show that its speaker is a little faster or slower than usual."""
    echomind = benchmark("echomind")
    clips = {clip.id: clip for clip in echomind.plan.clips}
    cues = {cue for row in echomind.rows["conversation"] for cue in clips[row["clip_id"]].cue_ids}
    assert {cue for cue in cues if cue.startswith("pace.")} == {"pace.very_fast", "pace.very_slow"}
