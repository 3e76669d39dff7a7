"""What the bundled s2s-arena holds."""

from collections import Counter

from support.bundled import benchmark, grouped, metadata


def test_s2s_arena_covers_its_domains_tasks_and_levels_in_both_languages():
    rows = benchmark("s2s-arena").rows["queries"]
    by_language = grouped(rows, lambda row: row["language"])
    assert by_language.keys() == {"en", "zh"}
    for own in by_language.values():
        assert len({row["script_id"] for row in own}) >= 154
        domains = Counter(domain for domain, _ in {(metadata(row)["domain"], row["task"]) for row in own})
        assert domains == {"education": 7, "social_companionship": 4, "entertainment": 7, "medical_consultation": 3}
        assert len({row["task"] for row in own}) == 21
        assert {metadata(row)["level"] for row in own} == {"L0", "L1", "L2", "L3"}


def test_an_s2s_arena_level_says_whether_the_query_is_styled():
    for row in benchmark("s2s-arena").rows["queries"]:
        facts = metadata(row)
        assert (facts["style"] != "neutral") == (facts["level"] in ("L1", "L3")), row["id"]
        if facts["level"] != "L3":
            assert bool(row["requested"]) == (facts["level"] == "L2"), row["id"]


def test_s2s_arena_crosses_every_noise_with_every_task():
    rows = benchmark("s2s-arena").rows
    noisy = Counter((row["task"], metadata(row)["scene"], metadata(row)["snr_db"]) for row in rows["noisy_queries"])
    assert noisy == {
        (task, f"{noise}@{snr_db}", snr_db): count
        for task, count in Counter(row["task"] for row in rows["queries"]).items()
        for noise in ("babble", "air_conditioner", "typing", "vacuum_cleaner")
        for snr_db in (15, 5)
    }
