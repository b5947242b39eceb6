"""The library's superpixels."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from ctypes import POINTER, Structure, c_int
from typing import Any

from numpy.typing import NDArray

from .._core.library import Allocator, Array, Image, library
from .._core.run import Run
from .._core.settings import Properties, SettingTable

TABLE = SettingTable(
    library.cfTurbopixSettings,
    {
        "NumberOfSuperpixels": "count",
        "NumberOfRegions": "regions",
        "MarkerArrayName": "markers",
        "ConvertToLab": "convert2lab",
        "IdType": "id_type",
        "MaskArrayName": "mask",
        "Scalars": "scalars",
    },
)

#: The type of the ids for each value of the property IdType.
ID_TYPES = ("int32", "uint16")

ALWAYS_TO_LAB = TABLE.properties(convert2lab="always")["ConvertToLab"]

Columns = dict[str, NDArray[Any]]

#: The end of a column's name, for each array of statistics that the library allocates.
STATISTICS = {
    "means": "Mean",
    "deviations": "StandardDeviation",
    "minima": "Minimum",
    "maxima": "Maximum",
}

#: The name of each array that the library allocates for the borders.
BORDER_NAMES = {
    "firstIds": "First_Id",
    "secondIds": "Second_Id",
    "sizes": "Border_Size",
    "contrasts": "Border_Contrast",
}


class Input(Structure):
    _fields_ = (
        ("image", Image),
        ("markers", Array),
        ("others", POINTER(Array)),
        ("other_count", c_int),
        ("superpixels", Array),
    )

    def measure(self, others: Sequence[Array]) -> None:
        self.others = (Array * len(others))(*others)
        self.other_count = len(others)


class Results(Structure):
    _fields_ = (
        ("ids", Array),
        ("boundary", Array),
        ("sizes", Array),
        ("means", Array),
        ("outlines", Allocator),
        ("table", Allocator),
        ("count", POINTER(c_int)),
        ("adjacency", Allocator),
        ("regions", Array),
        ("colors", Array),
        ("has_color_column", c_int),
    )


class Tables:
    """Receives those tables of one image that the properties ask for."""

    def __init__(self, run: Run, properties: Properties, results: Results) -> None:
        self._regions: Columns = {}
        self._borders: Columns = {}
        if properties["ComputeTable"]:
            results.table = run.allocator(self._regions)
            results.has_color_column = properties["ComputeColors"]
        if properties["ComputeAdjacency"]:
            results.adjacency = run.allocator(self._borders)

    def regions(self, prefix: str, measured: Iterable[tuple[str, int]]) -> Columns:
        """The columns by name, each with a row for each region.

        `measured` has the name and the number of components of the image and of each other array.
        The image's name is replaced by `prefix`.
        """
        allocated = self._regions
        if not allocated:
            return {}
        own = {
            "Id": "ids",
            "Size": "sizes",
            "PhysicalSize": "physicalSizes",
            "Centroid": "centroids",
        }
        columns = {f"{prefix}_{end}": allocated[key] for end, key in own.items()}
        first = 0
        for given, components in measured:
            name = (given or "Unnamed") if first else prefix
            while f"{name}_Mean" in columns:
                name = f"Input_{name}"
            for key, end in STATISTICS.items():
                columns[f"{name}_{end}"] = allocated[key][:, first : first + components]
            if not first:
                columns[f"{prefix}_Bounds"] = allocated["bounds"]
                if "colors" in allocated:
                    columns[f"{prefix}_Color"] = allocated["colors"]
            first += components
        return columns

    def borders(self) -> Columns:
        return {BORDER_NAMES[key]: rows[:, 0] for key, rows in self._borders.items()}


def prefix_of(properties: Properties, markers: Any) -> str:
    """What the outlines and tables describe."""
    return "Region" if properties.get("NumberOfRegions") or markers is not None else "Superpixel"


def segment(run: Run, inputs: Any, results: Any, properties: Properties) -> None:
    """Calls the library on C arrays of Input and Results."""
    run.call(
        lambda source, target, *rest: library.cfTurbopixBatch(source, target, len(inputs), *rest),
        inputs,
        results,
        TABLE.settings(properties),
    )
