"""Long work is a generator that yields its progress, from 0 to 1, about every 50 ms, and returns its result."""

from collections.abc import Generator, Iterator
from typing import Any, Generic, TypeVar

T = TypeVar("T")
Step = TypeVar("Step")
Job = Generator[float, None, T]
# A job that may also yield early results, which are already worth showing.
Work = Generator[float | T, None, T]


class Run(Generic[Step, T]):
    """A job's `steps`, and then its `result`. Nothing here catches StopIteration, so a stray one stays an error."""

    result: T

    def __init__(self, job: Generator[Step, None, T]) -> None:
        self.steps = self._follow(job)

    def _follow(self, job: Generator[Step, None, T]) -> Iterator[Step]:
        self.result = yield from job


def finish(job: Generator[Any, None, T]) -> T:
    run = Run(job)
    for _ in run.steps:
        pass
    return run.result


def part_of(job: Job[T], start: float, end: float) -> Job[T]:
    """`job` as the stretch from `start` to `end` of a longer one."""
    run = Run(job)
    for progress in run.steps:
        yield start + (end - start) * progress
    return run.result
