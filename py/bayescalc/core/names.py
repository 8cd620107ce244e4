"""A list of names as one setting. Commas separate them, and a name may be put in quotation marks as in CSV."""

import re
from collections.abc import Callable, Collection, Iterable

_QUOTED = re.compile(r' *"((?:[^"]|"")*)" *(?:,|$)')


def joined(names: Iterable[str], among: Collection[str] | None = None) -> str:
    """Quoted, unless every name on offer is known to be plain."""
    if among is not None and not any("," in name or '"' in name for name in among):
        return ",".join(names)
    return ",".join('"{}"'.format(name.replace('"', '""')) for name in names)


def split(text: str, known: Collection[str], is_known: Callable[[str], bool]) -> list[str]:
    """Unquoted, a name may hold commas too. The longest that is spelt exactly as one `known` comes first, then a
    single piece, so that 1,0 is two labels unless one is written that way. `is_known` allows for other spellings."""
    most, names = 1 + max((name.count(",") for name in known), default=0), []
    while text:
        pieces = text.split(",", most)[:most]
        runs = [",".join(pieces[:length]) for length in range(len(pieces), 0, -1)]
        quoted = _QUOTED.match(text)
        exact = next((run for run in runs if run.strip() in known), None)
        if quoted and (exact is None or quoted[1].replace('""', '"') in known):
            names.append(quoted[1].replace('""', '"'))
            text = text[quoted.end() :]
        else:
            run = exact or next((run for run in (runs[-1], *runs) if is_known(run.strip())), runs[-1])
            names.append(run.strip())
            text = text[len(run) + 1 :]
    return [name for name in names if name]
