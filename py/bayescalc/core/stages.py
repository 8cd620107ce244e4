"""Costly work, kept so that an edit reruns only what it affects. Whoever computes a case owns the cache."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ParamSpec, TypeVar, cast

from bayescalc.stats.job import Job, Run

T = TypeVar("T")
P = ParamSpec("P")
Function = TypeVar("Function", bound=Callable[..., object])


class Stages:
    """A stage is a function, and keeps only its latest result. One that serves twice in a case needs two `part`s."""

    def __init__(self) -> None:
        self._latest: dict[object, tuple[object, Any]] = {}
        self._parts: dict[object, Stages] = {}

    def part(self, name: object) -> "Stages":
        return self._parts.setdefault(name, Stages())

    def forget(self, name: object) -> None:
        self._parts.pop(name, None)

    def keep(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self._kept(function, (args, kwargs), lambda: function(*args, **kwargs))

    def once(self, depends_on: object, compute: Callable[[], T]) -> T:
        """For work whose arguments hold more than it depends on. The stage is the place where `compute` is written."""
        return self._kept(compute.__code__, depends_on, compute)

    def resume(self, function: Callable[P, Job[T]], /, *args: P.args, **kwargs: P.kwargs) -> Job[T]:
        """`keep`, for a job. One that was interrupted goes on from where it was."""
        run = self._kept(function, (args, kwargs), lambda: Run(function(*args, **kwargs)))
        try:
            # Not "yield from", which would end the kept job when this one is dropped.
            for progress in run.steps:  # noqa: UP028
                yield progress
        except GeneratorExit:
            raise
        except BaseException:
            self._latest.pop(function, None)
            raise
        if not hasattr(run, "result"):
            # It failed under another job that shares it. Running it again tells this one why.
            return (yield from self.resume(function, *args, **kwargs))
        return run.result

    def recalling(self, function: Function) -> Function:
        """`function` with many of its results kept: for small work that one case needs over and over."""
        return cast(Function, self._kept((lru_cache, function), (), lambda: lru_cache(maxsize=256)(function)))

    def _kept(self, stage: object, arguments: object, compute: Callable[[], T]) -> T:
        if stage not in self._latest or self._latest[stage][0] != arguments:
            # The old result goes before the new one is made.
            self._latest.pop(stage, None)
            self._latest[stage] = arguments, compute()
        result: T = self._latest[stage][1]
        return result
