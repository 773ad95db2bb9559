"""A range of steps, packed for a page that plays with no server."""

import base64
import gzip
import threading
from functools import partial

import msgspec

from ..errors import BadRequest, wait_for
from ..messages import BATCH, Range
from ..stepping.source import Source

MOST_STEPS = 50_000
MOST_CALLS = 40  # of those open at the first step, whose beginnings are kept too
MOST_BYTES = 60_000_000  # before they are packed; a deep stack is in every batch

_ONE_AT_A_TIME = threading.Lock()  # a recording takes about 50 MB while it is made


def record(source: Source, wanted: Range) -> str:
    """Return a range of steps as gzipped JSON in base 64. A range stops at the end of the run."""
    first = wanted.start
    opening, end = (
        wait_for(partial(source.steps, at, 0, detail=True))["state"]
        for at in (first, min(wanted.to, first + MOST_STEPS + 1))
    )
    last = end["step"]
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
    starts |= {max(0, call["step"] - 1) // BATCH * BATCH for call in opening["stack"][-MOST_CALLS:]}
    chunks, ticks, size = {}, [], 0
    with _ONE_AT_A_TIME:
        for at in sorted(starts):
            chunk = wait_for(partial(source.steps, at, BATCH, detail=True))
            solved = (
                e["step"] for e in chunk["events"] if e["type"] == "solution" or "solved" in e
            )
            ticks += [step for step in solved if first <= step <= last]
            chunks[at] = msgspec.Raw(msgspec.json.encode(chunk))
            if (size := size + len(chunks[at])) > MOST_BYTES:
                raise BadRequest(
                    f"these steps are too large for one page; end the range at step {at}"
                )
        totals = {name: end[name] for name in ("calls", "tries", "solutions")}
        overview = {"steps": last, "ticks": ticks, **totals}
        whole = {"about": source.describe(), "first": first, "last": last, "overview": overview}
        packed = gzip.compress(
            msgspec.json.encode(whole | {"chunks": chunks, "code": wanted.code}), 6
        )
    return base64.b64encode(packed).decode()


def file_name(wanted: Range) -> str:
    search = f"{wanted.algorithm}-{wanted.n}"
    return f"queenstep-{'program' if wanted.program else wanted.problem or search}.html"
