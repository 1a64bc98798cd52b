"""Requests from the page, and replies to it. static/worker-port.js carries them."""

from __future__ import annotations

import gc
import json
import sys
from typing import Any

from _port import reply, report, serve
from js import XMLHttpRequest
from polyscript import xworker
from pyodide.ffi import JsException, create_proxy

from rasterlab import files
from rasterlab.hosts.browser.figures import Figures


def listen() -> None:
    """The page's first message brings a port of our own, with no PyScript in the way."""

    def connect(event: Any) -> None:
        serve(event.ports[0], create_proxy(Connection().receive))

    gc.freeze()  # the modules loaded so far stay for good: collections need not visit them
    xworker.onmessage = create_proxy(connect)
    vars(sys.modules["__main__"])["xworker"] = xworker  # where PyScript looks for the handler


class Connection:
    def __init__(self) -> None:
        self.figures = Figures(self.fetch)
        self.reported: set[str] = set()

    def receive(self, text: str, drops: Any) -> None:
        self.reported.clear()
        with files.reporting(self.report):
            answer, box = self.figures.answer(json.loads(text), [*map(_contents, drops or ())])
        reply(answer, box if box is not None and box.size else None)

    def report(self, label: str, fraction: float, downloading: bool = False) -> None:
        """Progress holds off the watchdog, so a loop that loads one file for ever gets none."""
        progress = {"label": label, "fraction": round(fraction, 2), "downloading": downloading}
        text = json.dumps({"progress": progress})
        if text not in self.reported:
            self.reported.add(text)
            report(text)

    def fetch(self, url: str) -> bytes | None:
        """Synchronous, which only a worker may be, so that `rl.load` is an ordinary call."""
        label = f"Downloading {url.rpartition('/')[2]}"
        self.report(label, 0, downloading=True)
        request = XMLHttpRequest.new()
        try:
            request.open("GET", url, False)
            request.responseType = "arraybuffer"
            request.send()
        except JsException:
            return None
        finally:
            self.report(label, 1)
        if request.status != 200:
            return None
        files.check_size(request.response.byteLength, url)
        return bytes(request.response.to_bytes())


def _contents(drop: Any) -> dict[str, bytes]:
    return {name: data.to_bytes() for name, data in drop.object_entries()}
