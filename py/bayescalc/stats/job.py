"""Long work is a generator that yields its progress, from 0 to 1, about every 50 ms, and returns its result."""

from collections.abc import Generator
from typing import Any, TypeVar

T = TypeVar("T")
Job = Generator[float, None, T]


def finish(job: Generator[Any, None, T]) -> T:
    while True:
        try:
            next(job)
        except StopIteration as end:
            result: T = end.value
            return result


def part_of(job: Job[T], start: float, end: float) -> Job[T]:
    """`job` as the stretch from `start` to `end` of a longer one."""
    while True:
        try:
            progress = next(job)
        except StopIteration as stop:
            result: T = stop.value
            return result
        yield start + (end - start) * progress
