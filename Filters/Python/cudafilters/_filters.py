"""Runs a filter as a function: settings in, output or an exception out."""

import re
import sys
import warnings
from collections.abc import Mapping
from typing import Any, Literal

from vtkmodules.util.misc import calldata_type
from vtkmodules.vtkCommonCore import VTK_STRING
from vtkmodules.vtkCommonDataModel import vtkDataObject

Backend = Literal["auto", "cuda", "cpu"]


class Error(RuntimeError):
    """A filter has refused its input or settings, or could not run."""

    __module__ = "cudafilters"


def choose(algorithm: Any, name: str, argument: str, value: str) -> None:
    """Calls the Set<name>To… method that `value` names, whatever its case and word breaks."""
    prefix = f"Set{name}To"
    choices = {
        method.removeprefix(prefix).lower(): method
        for method in dir(algorithm)
        if method.startswith(prefix)
    }
    method = choices.get(re.sub("[-_ ]", "", str(value)).lower())
    if method is None:
        raise ValueError(f"{argument} is {value!r}. Choose one of: {', '.join(choices)}.")
    getattr(algorithm, method)()


def assign(algorithm: Any, name: str, argument: str, value: Any) -> None:
    """Calls Set<name>. If that cannot take the value, the error names the function's argument."""
    try:
        getattr(algorithm, f"Set{name}")(value)
    except (TypeError, ValueError, OverflowError) as error:
        raise TypeError(f"{argument} cannot be {value!r}: {error}") from None


def configure(algorithm: Any, **settings: Any) -> None:
    """Sets the properties that have the arguments' names. A string picks from an enumeration."""
    for argument, value in settings.items():
        name = argument.title().replace("_", "")
        if any(method.startswith(f"Set{name}To") for method in dir(algorithm)):
            choose(algorithm, name, argument, value)
        elif value is not None:
            assign(algorithm, name, argument, value)


def require_data(argument: str, data: Any, kinds: Mapping[str, str]) -> None:
    """`kinds` has VTK's class names, and what the user calls them. Composites always pass."""
    if not isinstance(data, vtkDataObject) or not any(
        data.IsA(kind) for kind in (*kinds, "vtkCompositeDataSet")
    ):
        wanted = " or ".join(kinds.values())
        raise TypeError(f"{argument} is a {type(data).__name__}, but must be {wanted}.")


def select_array(algorithm: Any, name: str | None) -> None:
    """A point or cell array. None leaves the choice to the filter."""
    if name is not None:
        algorithm.SetInputArrayToProcess(0, 0, 0, vtkDataObject.FIELD_ASSOCIATION_POINTS, name)


def run(algorithm: Any, data: Any) -> Any:
    """The first output. The filter's error becomes an Error, and its warnings Python's."""
    messages: dict[str, list[str]] = {"ErrorEvent": [], "WarningEvent": []}

    def keep(_: Any, event: str, text: str) -> None:
        # VTK puts the source line and the object's address first.
        messages[event].append(text.partition("): ")[2].strip() or text)

    for event in messages:
        algorithm.AddObserver(event, calldata_type(VTK_STRING)(keep))
    algorithm.SetInputDataObject(data)
    algorithm.Update()
    for message in messages["WarningEvent"]:
        warnings.warn(message, RuntimeWarning, stacklevel=3)
    if messages["ErrorEvent"]:
        raise Error(messages["ErrorEvent"][0])
    return algorithm.GetOutputDataObject(0)


def same_kind(output: Any, original: Any) -> Any:
    """The output as PyVista's, if the original is. PyVista is never imported for others."""
    pyvista = sys.modules.get("pyvista")
    return pyvista.wrap(output) if pyvista and isinstance(original, pyvista.DataObject) else output
