"""The whole product as one HTML file that runs from disk: the site's own parts, embedded."""

import base64
import re
from collections.abc import Mapping

import htpy as h

from tooling import notices, page, runtime
from tooling.paths import ASSETS

# PyScript takes an interpreter without "scheme://" for a version number, and would go to a CDN for it.
_INTERPRETER = "file:///bayescalc/interpreter.js"


def render(parts: Mapping[str, bytes], modules: Mapping[str, bytes], build_id: str) -> str:
    # A blob has no folder, so relative imports become bare names for the import map to resolve.
    bare = {name: re.sub(rb'(from"|import\(")\./', rb"\1", content) for name, content in modules.items()}
    embedded = {**parts, **{name: runtime.gzipped(content) for name, content in bare.items()}}
    embedded.pop("snapshot", None)
    payload = h.fragment[
        [h.script(type="text/plain", id=f"part-{name}")[_base64(part)] for name, part in embedded.items()],
        h.template(id="third-party-notices")[notices.text()],
    ]
    icon = _base64((ASSETS / "icons" / "icon.svg").read_bytes())
    return page.render(
        source=["single-file"],
        settings={
            "id": build_id,
            "modules": {_INTERPRETER if name == "interpreter.js" else name: name for name in modules},
            "wheels": runtime.on_demand_wheels(),
            "pyscriptAddress": "core.js",
        },
        interpreter=_INTERPRETER,
        fonts={name: f"data:font/woff2;base64,{_base64(path.read_bytes())}" for name, path in page.FONTS.items()},
        allowed="data: blob:",
        allowed_scripts=f"'nonce-{build_id}'",
        links=h.link(rel="icon", href=f"data:image/svg+xml;base64,{icon}"),
        payload=str(payload),
    )


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()
