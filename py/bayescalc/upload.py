"""A file or pasted text that the user gave. It stays in memory, and never enters an address or storage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from types import MappingProxyType
from typing import TYPE_CHECKING

from bayescalc.memory import remembered_job
from bayescalc.stats.job import Job

if TYPE_CHECKING:
    from bayescalc.tabular import Sheet

# Settings that answer a question about one file, and so must not outlive it.
FILE_KEYS = ("data", "sheet", "decimal_mark")


@dataclass(frozen=True, eq=False)
class Upload:
    name: str
    content: bytes | str = field(repr=False)


# By role: "data" is the file that the tools share, and "second" one more that a model is applied to.
Uploads = Mapping[str, Upload]
NO_UPLOADS: Uploads = MappingProxyType({})


@remembered_job
def sheet_of(upload: Upload, sheet: str | None) -> Job["Sheet"]:
    # Imported here because it needs NumPy, which the first two tools do without.
    from bayescalc import tabular

    return tabular.read(upload.content, sheet)
