"""Remembering costly work on the object that it was done for, so that it is freed together with that object."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate, ParamSpec, TypeVar

from bayescalc.stats.job import Job

Owner = TypeVar("Owner")
T = TypeVar("T")
P = ParamSpec("P")


def _slots(owner: object) -> dict[object, Any]:
    slots: dict[object, Any] = vars(owner).setdefault("_remembered", {})
    return slots


def once(owner: object, arguments: object, compute: Callable[[], T], slot: object = None) -> T:
    """`compute()`, unless its latest result for this owner was for equal arguments."""
    slots, slot = _slots(owner), slot or compute.__code__
    if slot not in slots or slots[slot][0] != arguments:
        slots.pop(slot, None)
        slots[slot] = arguments, compute()
    result: T = slots[slot][1]
    return result


def remembered(function: Callable[Concatenate[Owner, P], T]) -> Callable[Concatenate[Owner, P], T]:
    """Keeps the latest result for each first argument, while the other arguments stay equal."""

    @wraps(function)
    def recall(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> T:
        return once(owner, (args, kwargs), lambda: function(owner, *args, **kwargs), slot=function)

    return recall


@dataclass
class _Run:
    job: Job[Any] | None
    result: Any = None


def remembered_job(function: Callable[Concatenate[Owner, P], Job[T]]) -> Callable[Concatenate[Owner, P], Job[T]]:
    """The same for a job. One that was interrupted goes on from where it was."""

    def begin(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> _Run:
        return _Run(function(owner, *args, **kwargs))

    current = remembered(begin)

    @wraps(function)
    def resume(owner: Owner, /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        run = current(owner, *args, **kwargs)
        while run.job:
            try:
                progress = next(run.job)
            except StopIteration as end:
                run.job, run.result = None, end.value
            except BaseException:
                _slots(owner).pop(begin, None)
                raise
            else:
                yield progress
        result: T = run.result
        return result

    return resume
