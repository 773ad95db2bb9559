"""A range of steps, packed for a page that plays with no server."""

import base64
import gzip
import threading
from functools import partial

import msgspec

from ..algorithms import ALGORITHMS
from ..errors import BadRequest, wait_for
from ..messages import BATCH, Range
from ..stepping.source import AlgorithmSource

MOST_STEPS = 50_000

_ONE_AT_A_TIME = threading.Lock()  # a recording takes about 50 MB while it is made


def record(wanted: Range) -> str:
    """Gzipped JSON in base 64. A range that runs past the end stops there."""
    source = AlgorithmSource(ALGORITHMS[wanted.algorithm], wanted.n)
    first = wanted.start
    end = wait_for(lambda: source.at(min(wanted.to, first + MOST_STEPS + 1)))
    last = end.step
    if last < first:
        raise BadRequest(f"the range begins at step {first}, but the last step is {last}")
    if last - first > MOST_STEPS:
        raise BadRequest(
            f"a saved page holds {MOST_STEPS:,} steps; "
            f"from step {first} the largest range that fits ends at step {first + MOST_STEPS}"
        )
    # One chunk more at the front holds the steps that the order strip looks back on.
    starts = {*range(max(0, (first - 1) // BATCH - 1) * BATCH, max(1, last), BATCH)}
    # A call that is open at the first step can be chosen, to see the board that it found.
    starts |= {
        (call.step - 1) // BATCH * BATCH for call in wait_for(lambda: source.at(first)).stack
    }
    with _ONE_AT_A_TIME:
        chunks = {
            at: wait_for(partial(source.steps, at, BATCH, detail=True)) for at in sorted(starts)
        }
        ticks = [
            event["step"]
            for chunk in chunks.values()
            for event in chunk["events"]
            if event["type"] == "solution" and first <= event["step"] <= last
        ]
        totals = {"calls": end.calls, "tries": end.tries, "solutions": end.solutions}
        overview = {"steps": last, "ticks": ticks, **totals}
        whole = {"about": source.describe(), "first": first, "last": last, "overview": overview}
        packed = gzip.compress(msgspec.json.encode(whole | {"chunks": chunks}), 6)
    return base64.b64encode(packed).decode()
