"""Keeping the address in step with the case."""

import asyncio
from contextlib import suppress

from pyodide.ffi import JsException
from pyscript import window

from bayescalc.core.case import Address

_OURS = "bayescalc"


class History:
    def __init__(self) -> None:
        self._retry: asyncio.TimerHandle | None = None

    def read(self) -> Address:
        self._cancel_retry()
        return Address.parse(window.location.hash)

    @property
    def entry_is_ours(self) -> bool:
        """True after Back or Forward; false for a link that was just followed or pasted."""
        return bool(window.history.state == _OURS)

    def write(self, address: Address, *, new_entry: bool = False) -> None:
        self._cancel_retry()
        fragment = str(address)
        change = (
            window.history.pushState if new_entry and window.location.hash != fragment else window.history.replaceState
        )
        # Past a rate limit Safari throws and Chromium ignores the call; a held-down key can reach it.
        with suppress(JsException):
            change(_OURS, "", fragment)
        if window.location.hash != fragment:
            self._retry = asyncio.get_event_loop().call_later(1, self.write, address)

    def _cancel_retry(self) -> None:
        if self._retry:
            self._retry.cancel()
            self._retry = None
