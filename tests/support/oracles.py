"""Two models for any built dataset: one that looks up every answer, and one that knows nothing."""

import re

from support.recipes import rows_of

NONSENSE = "Bananas ripen slowly beside purple windows."


def useless(row):
    return "A" if "choices" in row else NONSENSE


def stored_rows(dataset, manifest):
    """The rows of every task config, with their answers, by id."""
    configs = [config["name"] for config in manifest["configs"] if config["kind"] != "clip"]
    return {row["id"]: row for config in configs for row in rows_of(dataset, config, media=False)}


def best_words(row):
    """The answer, a reference, or the sentence to be read. A row that has none gets its rubric back."""
    rubric = row.get("rubric") or ""
    quoted = re.findall("“(.*)”", rubric)
    return row.get("answer") or row.get("reference") or (row.get("references") or quoted or [rubric])[0]


def headline(figures):
    """The metric that says most of a config, and its value with 1 as the best."""
    metric = max((m for m in ("accuracy", "wer", "judge") if figures.get(m)), key=figures["scored_rows"].get)
    value = figures[metric]["value"]
    return metric, 1 - value if metric == "wer" else value
