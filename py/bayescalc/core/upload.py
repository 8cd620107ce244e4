"""A file or pasted text that the user gave. It stays in memory, and never enters an address or storage."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from types import MappingProxyType

# Settings that answer a question about one file, and so must not outlive it.
FILE_KEYS = ("data", "sheet", "decimal_mark")


class Categories(list[object]):
    """A column that its owner declared to hold labels, even if they are written as numbers."""


@dataclass(frozen=True, eq=False)
class Upload:
    """`content` is a file's bytes, pasted text, or the columns that a caller of the library gave."""

    name: str
    content: bytes | str | Mapping[str, Sequence[object]] = field(repr=False)


# By role: "data" is the file that the tools share, and "second" one more that a model is applied to.
Uploads = Mapping[str, Upload]
NO_UPLOADS: Uploads = MappingProxyType({})
