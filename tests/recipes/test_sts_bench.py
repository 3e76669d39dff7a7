"""What the bundled sts-bench holds."""

from support.bundled import benchmark


def test_sts_bench_has_nine_suites_15_languages_8_emotions_and_8_scenarios():
    sts = benchmark("sts-bench")
    suites = "boot latency emotions expressiveness naturalness code function_calls long_context hard_questions"
    assert {name for name, rows in sts.rows.items() if len(rows) >= 10} == set(suites.split())
    assert len(sts.plan.clips) >= 300
    languages = "en es fr de it hi bn ta te mr gu kn ml pa ur"
    assert {row["language"] for row in sts.rows["naturalness"]} == set(languages.split())
    for suite, dimension in (("emotions", "emotion."), ("expressiveness", "scenario.")):
        requested = {request["id"] for row in sts.rows[suite] for request in row["requested"]}
        assert len(requested) == 8
        assert all(i.startswith(dimension) for i in requested)


def test_the_reference_code_of_sts_bench_passes_its_own_tests():
    scripts = benchmark("sts-bench").scripts("code")
    assert len(scripts) == 30
    for script in scripts:
        names = {}
        exec(f"{script.columns['reply']}\n{script.columns['test']}", names)
        assert script.columns["entry_point"] in names
        assert script.columns["entry_point"] in script.text
