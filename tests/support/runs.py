import json
from pathlib import Path

import speechgrid


def run_model(dataset, out, model, **options):
    return speechgrid.run(dataset, model=model, out=out, progress=False, **options)


def lines_of(folder):
    return [json.loads(line) for line in Path(folder, "predictions.jsonl").read_bytes().splitlines()]
