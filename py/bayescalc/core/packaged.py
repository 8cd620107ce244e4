"""Folders of the checkout that a wheel, and the browser's archive, carry inside the package."""

from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path


def folder(name: str) -> Traversable:
    inside = files("bayescalc").joinpath(name)
    return inside if inside.is_dir() else Path(__file__).parents[3] / name
