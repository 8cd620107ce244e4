"""A static server on this machine only, for `serve`, the tests and the benchmark."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from tooling.paths import DIST


class QuietHandler(SimpleHTTPRequestHandler):
    # Windows takes types from its registry, where ".js" is often plain text.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def running(folder: Path, handler: type[QuietHandler] = QuietHandler) -> Iterator[str]:
    """Serve `folder` in the background on a free port; gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(handler, directory=str(folder))) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


def serve(port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(QuietHandler, directory=str(DIST)))
    except OSError as error:
        sys.exit(f"Cannot use port {port} ({error.strerror}). Try: python build.py serve --port {port + 1}")
    print(f"Open http://127.0.0.1:{server.server_port}/ (Ctrl+C stops the server).", flush=True)
    with server, suppress(KeyboardInterrupt):
        server.serve_forever()
