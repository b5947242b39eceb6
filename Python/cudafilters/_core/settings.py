"""From a function's arguments to a filter's properties, and from those to the library's settings.

A *property* has the name and the value that it has in the filter's VTK class and in ParaView. The
functions, the classes and the Python plugin all meet in a dictionary of them.
"""

from __future__ import annotations

import contextlib
import ctypes
import itertools
import operator
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Callable, Literal, NamedTuple

import numpy as np

from .library import Setting, SettingInfo

Properties = dict[str, Any]
Backend = Literal["auto", "cuda", "cpu"]


def snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()


def choice(argument: str, value: Any, words: Sequence[str]) -> int:
    """The index of the word that `value` names, whatever its case and word breaks."""
    if isinstance(value, str) and value in words:
        return words.index(value)
    typed = np.dtype(value).name if isinstance(value, (type, np.dtype)) else str(value)
    typed = {"float32": "float", "float64": "double"}.get(typed, re.sub("[-_ ]", "", typed).lower())
    for index, word in enumerate(words):
        if word.replace("_", "") == typed:
            return index
    raise ValueError(f"{argument} is {value!r}. Choose one of: {', '.join(words)}.")


def _convert(argument: str, value: Any, convert: Callable[[Any], Any], wanted: str) -> Any:
    if not isinstance(value, (str, bytes)):  # a word would count as true, and "1" as a number
        with contextlib.suppress(TypeError, ValueError, OverflowError):
            return convert(value)
    raise TypeError(f"{argument} is {value!r}, but must be {wanted}.")


def _int32(value: Any) -> int:
    return int.from_bytes(operator.index(value).to_bytes(4, "big", signed=True), "big", signed=True)


def switch(argument: str, value: Any) -> bool:
    return bool(_convert(argument, value, bool, "True or False"))


def numbers(argument: str, values: Any) -> list[float]:
    """One number or several, as a flat list."""

    def convert(given: Any) -> list[float]:
        array = np.asarray(given.tolist() if hasattr(given, "tolist") else given)
        return list(array.astype(float, casting="same_kind").ravel().tolist())

    return list(_convert(argument, values, convert, "numbers"))


class Declaration(NamedTuple):
    """A setting as the library declares it."""

    choices: tuple[bytes, ...]
    length: int  #: how many numbers it takes; 0 for a list of any length
    is_integer: bool
    is_switch: bool
    defaults: tuple[float, ...]

    def value_of(self, argument: str, value: Any) -> Any:
        """The property's value for a caller's argument."""
        if self.choices:
            return choice(argument, value, [snake_case(name.decode()) for name in self.choices])
        if self.is_switch:
            return switch(argument, value)
        if self.length == 0:
            return numbers(argument, value)
        convert, wanted = (
            (_int32, "an integer below 2³¹") if self.is_integer else (float, "a number")
        )
        if self.length == 1:
            return _convert(argument, value, convert, wanted)

        def convert_all(values: Any) -> tuple[float, ...]:
            if len(converted := tuple(map(convert, values))) != self.length:
                raise ValueError
            return converted

        return _convert(argument, value, convert_all, f"{self.length} values, each {wanted}")


class SettingTable:
    """One algorithm's settings, as the library declares them."""

    def __init__(self, lister: Any, arguments: Mapping[str, str]) -> None:
        """`lister` is a function such as cfResampleSettings.

        `arguments` has the argument for each property that is no setting, or whose argument is not
        its name in snake case.
        """
        lister.restype = ctypes.POINTER(SettingInfo)
        self.declared = {
            info.name.decode(): Declaration(
                tuple(itertools.takewhile(bool, info.choices or ())),
                info.count,
                bool(info.is_integer),
                bool(info.is_switch),
                tuple(map(int if info.is_integer else float, info.defaults[: info.count])),
            )
            for info in itertools.takewhile(lambda info: info.name, lister())
        }
        #: The argument for each property's name.
        self.arguments = {name: snake_case(name) for name in (*self.declared, "Backend")}
        self.arguments.update(arguments)
        self._names = {self.arguments[name]: name for name in self.declared}

    def properties(self, **arguments: Any) -> Properties:
        """Checks the form of each argument. A number or a switch that is None keeps its default."""
        declared = (
            (self._names[argument], argument, value) for argument, value in arguments.items()
        )
        return {
            name: self.declared[name].value_of(argument, value)
            for name, argument, value in declared
            if value is not None or self.declared[name].choices
        }

    def settings(self, properties: Properties) -> ctypes.Array[Setting]:
        """The list for cfOptions, of those properties that are settings."""
        entries = list(self._entries(properties))
        return (Setting * (len(entries) + 1))(*entries)

    def _entries(self, properties: Properties) -> Iterator[Setting]:
        for name, value in properties.items():
            declared = self.declared.get(name)
            if declared is None:
                continue
            if declared.choices:
                yield Setting(name.encode(), declared.choices[value])
            elif declared.length > 1:
                yield Setting(name.encode(), None, tuple(value))
            else:
                for number in value if declared.length == 0 else [value]:
                    yield Setting(name.encode(), None, (number,))
