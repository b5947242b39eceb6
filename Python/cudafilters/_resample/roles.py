"""What is done with each array of VTK's data. Filters/Resample/ArraySettings.cxx is its twin."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from vtkmodules.vtkCommonCore import VTK_UNSIGNED_CHAR
from vtkmodules.vtkCommonDataModel import vtkDataSetAttributes

from .._core.run import Error, Run
from .._core.settings import Properties
from .._vtk import images
from .._vtk.arrays import new_array, stored_type
from .native import ONTO_REFERENCE, Role, argmax_type


class Source(NamedTuple):
    """A point or cell array, and its place."""

    array: Any
    attributes: Any
    on_cells: bool

    def role(self, properties: Properties) -> Role:
        array, attributes = self.array, self.attributes
        if array.GetName() in (images.GHOSTS, images.VALID_POINT_MASK):
            return Role.FLAGS
        if array.GetName() in (*images.TURBOPIX_LABELS, *properties["LabelArrays"]):
            return Role.LABELS
        for active, role in (
            (attributes.GetPedigreeIds(), Role.LABELS),
            (attributes.GetNormals(), Role.NORMALS),
            (attributes.GetVectors(), Role.VECTORS),
            (attributes.GetTensors(), Role.TENSORS),
            (attributes.GetScalars(), Role.COLORS),
        ):
            if array is active:
                return role
        return Role.COLORS if stored_type(array) == VTK_UNSIGNED_CHAR else Role.VALUES

    def is_measured(self, properties: Properties) -> bool:
        return self.role(properties) not in (Role.LABELS, Role.FLAGS)

    def takes_argmax(self, properties: Properties) -> bool:
        has_classes = self.array.GetNumberOfComponents() > 1
        return bool(properties["Reduce"] and self.is_measured(properties) and has_classes)

    def new_result(self, properties: Properties, tuples: int) -> Any:
        name, components = self.array.GetName(), self.array.GetNumberOfComponents()
        if self.takes_argmax(properties):
            return new_array(np.dtype(argmax_type(components, properties)), name, tuples)
        # Labels keep their type, since float could merge two of them.
        keeps = properties["OutputScalarType"] < 0 or not self.is_measured(properties)
        kind = stored_type(self.array) if keeps else int(properties["OutputScalarType"])
        return new_array(kind, name, tuples, components, like=self.array)

    def add_result(self, result: Any, attributes: Any) -> None:
        """Adds the result to `attributes`, with each of the array's roles that is still free."""
        place = attributes.AddArray(result)
        keeps_shape = result.GetNumberOfComponents() == self.array.GetNumberOfComponents()
        for role in range(vtkDataSetAttributes.NUM_ATTRIBUTES if keeps_shape else 1):
            is_free = attributes.GetAttribute(role) is None
            if is_free and self.attributes.GetAttribute(role) is self.array:
                attributes.SetActiveAttribute(place, role)


def sources_of(data: Any) -> list[Source]:
    """The numeric arrays but for the global ids, which would mean nothing on another grid."""
    return [
        Source(array, attributes, on_cells)
        for on_cells, attributes in ((False, data.GetPointData()), (True, data.GetCellData()))
        for array in images.numeric_arrays(attributes)
        if array is not attributes.GetGlobalIds()
    ]


def check_against_arrays(run: Run, sources: list[Source], properties: Properties) -> None:
    """Raises an Error for a missing label array, and warns of each setting that does nothing."""
    for label in properties["LabelArrays"]:
        if all(source.array.GetName() != label for source in sources):
            raise Error(f'The image has no numeric array "{label}". Take it off LabelArrays.')
    kinds = {(source.role(properties), source.array.GetNumberOfComponents()) for source in sources}
    if properties.get("AlphaWeighting") and not kinds & {(Role.COLORS, 2), (Role.COLORS, 4)}:
        run.warnings.append(
            "AlphaWeighting does nothing, since neither the active scalars nor an array of bytes"
            " has two or four components."
        )
    directed = (Role.VECTORS, Role.NORMALS, Role.TENSORS)
    if properties.get("TransformVectors") and all(role not in directed for role, _ in kinds):
        run.warnings.append(
            "TransformVectors does nothing,"
            " since the input has no active vectors, normals or tensors."
        )
    if properties["Reduce"] and not any(source.takes_argmax(properties) for source in sources):
        run.warnings.append(
            "Reduce does nothing, since no interpolated array has several components."
        )
    if properties.get("DisplacementArrayName") and not is_warping(properties):
        run.warnings.append("DisplacementArrayName does nothing unless ResizeMethod is Reference.")


def is_warping(properties: Properties) -> bool:
    is_onto_reference = properties.get("ResizeMethod") == ONTO_REFERENCE["ResizeMethod"]
    return bool(properties.get("DisplacementArrayName")) and is_onto_reference
