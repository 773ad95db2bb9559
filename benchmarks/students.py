"""Simulates students' browsers, lightly enough for 300 to share one process."""

import asyncio
import itertools
import json
import re
import time
from typing import Any

import msgspec
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

from solver.aliases import Json
from solver.messages import BATCH


class Head(msgspec.Struct):
    """Holds the fields of a message that a simulated student reads. The rest is not decoded."""

    id: int | None = None
    progress: float | None = None
    error: Any = None
    view: Any = None
    poll: Any = None


class Browser:
    def __init__(self, ws: ClientConnection) -> None:
        self.ws = ws
        self.poll: Any = None
        self.seen: dict[int, float] = {}  # when each of the teacher's steps came
        self._ids = itertools.count(1)
        self._waiting: dict[int | None, asyncio.Future[Head]] = {}
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def join(cls, port: int, voter: str, secret: Any = None) -> "Browser":
        browser = cls(await open_socket(port, subprotocols=secret and ["queenstep", secret]))
        await browser.ask("join", voter=voter)
        return browser

    async def ask(self, op: str, **fields: object) -> Head:
        id = next(self._ids)
        self._waiting[id] = asyncio.get_running_loop().create_future()
        reply = self._waiting[id]
        await self.ws.send(json.dumps({"id": id, "op": op, **fields}))
        if (await reply).error:
            raise RuntimeError(reply.result().error)
        return reply.result()

    async def show(self, which: Json, step: int) -> None:
        """Asks for what the page asks for when it opens a source at a step."""
        starts = {max(0, at - 1) // BATCH * BATCH for at in (step - 159, step)}
        batches = [
            self.ask("steps", count=BATCH, detail=True, **which, **{"from": at}) for at in starts
        ]
        await asyncio.gather(self.ask("describe", **which), *batches)
        await self.ask("overview", **which)

    async def _read(self) -> None:
        try:
            while True:
                head = msgspec.json.decode(await self.ws.recv(decode=False), type=Head)
                if head.view:
                    self.seen[head.view["step"]] = time.perf_counter()
                self.poll = head.poll or self.poll
                if head.progress is None and head.id in self._waiting:
                    self._waiting.pop(head.id).set_result(head)
        except ConnectionClosed:
            pass


async def open_socket(port: int, **options: Any) -> ClientConnection:
    url = f"ws://127.0.0.1:{port}/ws"
    return await connect(url, max_size=None, proxy=None, ping_interval=None, **options)


async def load_page(port: int) -> None:
    for path in ("/join", "/assets/app.css", "/assets/join.js"):
        await fetch(port, path)


async def load_runtime(port: int) -> float:
    """As Write does, one file after another. Gives the time at which it has them."""
    page = await fetch(port, "/write")
    for path in re.findall(rb'"(/runtime/[^"]+)"', page):
        await fetch(port, path.decode())
    return time.perf_counter()


async def fetch(port: int, path: str) -> bytes:
    """The start of the response. A download that must wait its turn asks again."""
    while True:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        headers = "Host: 127.0.0.1\r\nAccept-Encoding: gzip\r\nConnection: close"
        writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
        start = b""
        while piece := await reader.read(2**16):
            start += piece if len(start) < 2**17 else b""
        writer.close()
        if b" 200 " in start[:20]:
            return start
        if b" 202 " not in start[:20]:
            raise RuntimeError(f"{path} was refused")
        await asyncio.sleep(3)
