"""Measures a class of 300, played by this one process. The clients' own work is in every figure."""

import asyncio
import itertools
import json
import random
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator

from solver.aliases import Json
from tests.support.running import Server

from .figures import Figure, megabytes, percentile
from .students import Browser, load_page, load_runtime

STUDENTS = 300
COME_AND_GO = 3000
MOST_BAD_MESSAGES = 20_000

TRACED = {"problem": "queens", "input": "7", "variant": "all"}

_steps = itertools.count(1)


def _search(n: int) -> Json:
    return {"algorithm": "marking", "n": n}


def measure() -> Iterator[Figure]:
    async def collect(server: Server) -> list[Figure]:
        async with asyncio.timeout(300):
            return [figure async for figure in _lesson(server)]

    with Server("--classroom", "--host", "127.0.0.1") as server:
        yield from asyncio.run(collect(server))


async def _lesson(server: Server) -> AsyncIterator[Figure]:
    port = server.port
    teacher = await Browser.join(port, "", server.teacher_url.partition("#")[2])

    async def arrive(number: int) -> Browser:
        await load_page(port)
        student = await Browser.join(port, str(number))
        await student.show(_search(8), 0)
        return student

    first = await arrive(0)
    yield Figure(
        "Baseline: a step reaches a class of one (p95)", await _drive(teacher, [first]), "ms"
    )
    start = time.perf_counter()
    students = [first, *await asyncio.gather(*map(arrive, range(1, STUDENTS)))]
    yield Figure(
        "All 300 load the page and join at once", time.perf_counter() - start, "s", under=5
    )
    quiet = await _drive(teacher, students)
    yield Figure("A step reaches the last of 300 (p95)", quiet, "ms", under=100)

    start = time.perf_counter()
    await teacher.ask("drive", n=14, step=100_000_000)
    await asyncio.gather(*(student.show(_search(14), 100_000_000) for student in students))
    yield Figure(
        "All follow a jump at n=14, not yet counted", time.perf_counter() - start, "s", under=5
    )

    yield Figure("All vote at once", await _vote(teacher, students), "s", under=5)
    off = sum(
        abs(teacher.poll["spreads"][0]["counts"].get(choice, 0) - STUDENTS // 4)
        for choice in "0123"
    )
    yield Figure("Votes lost or counted twice", off, "", under=1)

    start = time.perf_counter()
    await teacher.ask("drive", step=20_000, **TRACED)
    await asyncio.gather(*(student.show(TRACED, 20_000) for student in students))
    what = "All follow a jump into a traced problem, not yet run"
    yield Figure(what, time.perf_counter() - start, "s", under=5)
    traced = await _drive(teacher, students, TRACED)
    yield Figure("A step of it reaches the last of 300 (p95)", traced, "ms", under=100)

    start = time.perf_counter()
    downloads = asyncio.gather(*(load_runtime(port) for _ in students))
    voted = await _vote(teacher, students)
    yield Figure("All vote while all fetch Write's runtime", voted, "s", under=5)
    yield Figure("A step meanwhile (p95)", await _drive(teacher, students), "ms", under=100)
    yield Figure("All have the runtime", max(await downloads) - start, "s")

    for what, nuisance in {
        "stops reading": _stop_reading,
        "floods the server": _flood,
        "asks for n=16 again and again": _ask_for_16,
    }.items():
        task = asyncio.ensure_future(_misbehave(nuisance, port))
        slowed = await _drive(teacher, students) / quiet
        if task.done():
            task.result()
        task.cancel()
        yield Figure(f"That step while one student {what}", slowed, "×", under=2)
    yield Figure("Server memory with the class in it", megabytes(server), "MB", under=200)

    process = server.python
    await asyncio.sleep(3)  # the nuisances' sockets close
    threads, memory = process.num_threads(), megabytes(server)
    for batch in range(COME_AND_GO // 100):
        guests = await asyncio.gather(*(Browser.join(port, f"{batch}.{at}") for at in range(100)))
        await asyncio.gather(*(guest.ws.close() for guest in guests))
    await asyncio.sleep(3)
    yield Figure(
        "More threads after 3,000 came and went", process.num_threads() - threads, "", under=1
    )
    yield Figure("More memory after that", megabytes(server) - memory, "MB", under=10)
    await asyncio.gather(*(member.ws.close() for member in [teacher, *students]))


async def _drive(teacher: Browser, students: list[Browser], which: Json | None = None) -> float:
    """Milliseconds until the last student has a step, at ten steps a second."""
    sent = {}
    for step in itertools.islice(_steps, 100):
        sent[step] = time.perf_counter()
        await teacher.ask("drive", step=step, **which or _search(8))
        await asyncio.sleep(0.1)
    await asyncio.sleep(0.5)
    return percentile((1000 * (max(s.seen[at] for s in students) - sent[at]) for at in sent), 95)


async def _vote(teacher: Browser, students: list[Browser]) -> float:
    await teacher.ask("ask", n=4, kind="own-col", **{"from": 15})
    start, number = time.perf_counter(), teacher.poll["number"]
    votes = (student.ask("vote", poll=number, answer=at % 4) for at, student in enumerate(students))
    await asyncio.gather(*votes)
    waited = time.perf_counter() - start
    await teacher.ask("reveal")
    return waited


async def _misbehave(nuisance: Callable[[Browser], Awaitable[None]], port: int) -> None:
    student = await Browser.join(port, "nuisance")
    try:
        await nuisance(student)
        await asyncio.Event().wait()
    finally:
        student.ws.transport.abort()


async def _stop_reading(student: Browser) -> None:
    student.ws.transport.pause_reading()
    for _ in range(500):
        await student.ws.send(json.dumps({"op": "steps", "count": 500, "detail": True}))


async def _flood(student: Browser) -> None:
    for step in range(MOST_BAD_MESSAGES):
        message = {"op": "steps", "n": 10, "from": step * 37, "count": 5000, "detail": True}
        await student.ws.send(json.dumps(message) if step % 2 else "{")
        await asyncio.sleep(0.0005)


async def _ask_for_16(student: Browser) -> None:
    chance = random.Random(1)
    for _ in range(MOST_BAD_MESSAGES):
        await student.show(_search(16), chance.randrange(23_000_000_000))
