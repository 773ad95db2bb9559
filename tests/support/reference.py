"""Known results. The counts are OEIS A000170, A002562 and A319284."""

import json
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDER = ROOT / "tests" / "reference"


def lines(name):
    return [json.loads(line) for line in (FOLDER / name).read_text().splitlines()]


COUNTS = {row["n"]: row for row in lines("counts.jsonl")}


EN, ZH = (
    json.loads((ROOT / f"static/locales/{name}.json").read_text("utf-8")) for name in ("en", "zh")
)
