"""A filter as an algorithm of VTK's pipeline, with a method for each command of its descriptor."""

from __future__ import annotations

import contextlib
import functools
import weakref
from typing import Any, Callable, ClassVar
from xml.etree.ElementTree import Element

import paraview
from vtkmodules.util.vtkAlgorithm import VTKPythonAlgorithmBase
from vtkmodules.vtkCommonCore import vtkObject
from vtkmodules.vtkCommonDataModel import vtkDataObject, vtkImageData
from vtkmodules.vtkCommonExecutionModel import vtkStreamingDemandDrivenPipeline as Pipeline
from vtkmodules.vtkParallelCore import vtkMultiProcessController

from .._core.run import BACKENDS, Error, Run
from .._core.settings import Properties
from .._vtk.filter import Filter
from .._vtk.images import grid_of

_NEEDS_COMPILED = (
    "needs the compiled CudaFilters plugin; docs/installing.md in its sources says how to build it."
)


class _AbortedError(Exception):
    """The user has asked to stop, which is no failure."""


class _Run(Run):
    def note(self, line: str) -> None:
        print(line)  # ParaView's window would show stderr as an error


def _ranks() -> tuple[int, int]:
    """This process's rank, and the number of ranks."""
    controller = vtkMultiProcessController.GetGlobalController()
    return (
        (controller.GetLocalProcessId(), controller.GetNumberOfProcesses())
        if controller
        else (0, 1)
    )


def _request_whole(port: Any) -> None:
    if port.Has(Pipeline.WHOLE_EXTENT()):
        port.Set(Pipeline.UPDATE_EXTENT(), port.Get(Pipeline.WHOLE_EXTENT()), 6)
    else:
        port.Remove(Pipeline.UPDATE_EXTENT())


def _announce_image(port: Any, image: Any) -> None:
    port.Set(Pipeline.WHOLE_EXTENT(), image.GetExtent(), 6)
    port.Set(vtkDataObject.ORIGIN(), image.GetOrigin(), 3)
    port.Set(vtkDataObject.SPACING(), image.GetSpacing(), 3)
    port.Set(vtkDataObject.DIRECTION(), grid_of(image).direction[:], 9)
    if (scalars := image.GetPointData().GetScalars()) is not None:
        vtkDataObject.SetPointDataActiveScalarInfo(
            port, scalars.GetDataType(), scalars.GetNumberOfComponents()
        )


class Algorithm(VTKPythonAlgorithmBase):  # type: ignore[misc]
    """The base of the plugin's classes. Its methods have the names that VTK calls."""

    kind: ClassVar[Filter]
    label: ClassVar[str]
    inputs: ClassVar[list[str]]  #: the property of each input port
    repeatable: ClassVar[list[str]]  #: those of the inputs that are lists
    defaults: ClassVar[Properties]

    def __init__(self) -> None:
        super().__init__(len(self.inputs), "vtkDataObject", len(self.kind.output_types))
        self.properties = dict(self.defaults)
        self._memory: dict[Any, Any] = {}  #: what the filter keeps from one run to the next
        self._last_messages: tuple[int, list[str]] = (0, [])
        self._observers: list[tuple[Any, int]] = []

    def set_property(self, name: str, value: Any) -> None:
        if name not in self.properties or self.properties[name] != value:
            self.properties[name] = value
            self.Modified()

    def clear_port(self, port: int) -> None:
        self.RemoveAllInputConnections(port)

    def _follow_objects(self) -> None:
        """Has a change to a camera, a transform or a colour map modify the filter.

        The compiled classes override GetMTime for this, which Python cannot do.
        """
        for watched, tag in self._observers:
            watched.RemoveObserver(tag)
        objects = [value for value in self.properties.values() if isinstance(value, vtkObject)]
        for look in [each for each in objects if each.IsA("vtkVolumeProperty")]:
            is_gray = look.GetColorChannels() == 1
            colors = look.GetGrayTransferFunction() if is_gray else look.GetRGBTransferFunction()
            objects += [colors, look.GetScalarOpacity()]
        filter_if_alive = weakref.ref(self)  # a colour map outlives the filter

        def modify(*_: Any) -> None:
            if (algorithm := filter_if_alive()) is not None:
                algorithm.Modified()

        self._observers = [(each, each.AddObserver("ModifiedEvent", modify)) for each in objects]

    def FillInputPortInformation(self, port: int, information: Any) -> int:
        # Taking any data keeps the pipeline from running the filter on each block of a composite.
        information.Set(self.INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject")
        information.Set(self.INPUT_IS_OPTIONAL(), int(port > 0))
        information.Set(self.INPUT_IS_REPEATABLE(), int(self.inputs[port] in self.repeatable))
        return 1

    def FillOutputPortInformation(self, port: int, information: Any) -> int:
        information.Set(vtkDataObject.DATA_TYPE_NAME(), self.kind.output_types[port])
        return 1

    def _read(self, ports: Any) -> tuple[Any, Properties]:
        """The first input, and the properties with the other inputs among them."""
        if _ranks()[1] > 1:
            raise Error(f"Running on several ranks {_NEEDS_COMPILED}")
        inputs: Properties = {}
        for name, port in zip(self.inputs, ports):
            count = port.GetNumberOfInformationObjects()
            given = [vtkDataObject.GetData(port, index) for index in range(count)]
            for data in given:
                self._require_readable(name, data)
            inputs[name] = given if name in self.repeatable else next(iter(given), None)
        first = inputs.pop(self.inputs[0])
        if first is not None and (what := self.kind.needs_class(first)):
            raise Error(f"{what} {_NEEDS_COMPILED}")
        own = {"Memory": self._memory, "InputTime": self.GetInputExecutive(0, 0).GetPipelineMTime()}
        return first, self.properties | inputs | own

    def _require_readable(self, name: str, data: Any) -> None:
        if data is None or any(map(data.IsA, self.kind.input_types)):
            return
        if data.IsA("vtkCompositeDataSet"):
            raise Error(
                f"A {data.GetClassName()} {_NEEDS_COMPILED} Or else pass a single data set."
            )
        raise Error(
            f"{name} is a {data.GetClassName()},"
            f" but must be a {' or '.join(self.kind.input_types)}."
        )

    def RequestInformation(self, _request: Any, inputs: Any, outputs: Any) -> int:
        for index in range(outputs.GetNumberOfInformationObjects()):
            outputs.GetInformationObject(index).Remove(Pipeline.WHOLE_EXTENT())
        if self.kind.announce is None:
            return 1
        image = vtkImageData()
        with contextlib.suppress(Error):  # RequestData meets the same error, and reports it
            self._read(inputs)
            # Many sources tell their geometry and their arrays only with their data.
            for index, port in enumerate(inputs):
                if port.GetNumberOfInformationObjects():
                    _request_whole(port.GetInformationObject(0))
                    self.GetInputAlgorithm(index, 0).Update(
                        self.GetInputConnection(index, 0).GetIndex()
                    )
            self.kind.announce(*self._read(inputs), image)
        _announce_image(outputs.GetInformationObject(0), image)
        return 1

    def RequestUpdateExtent(self, _request: Any, inputs: Any, _outputs: Any) -> int:
        for port in inputs:
            for index in range(port.GetNumberOfInformationObjects()):
                _request_whole(port.GetInformationObject(index))
        return 1

    def _report_progress(self, fraction: float) -> None:
        self.UpdateProgress(fraction)
        if self.GetAbortExecute():
            raise _AbortedError

    def RequestData(self, _request: Any, inputs: Any, ports: Any) -> int:
        outputs = [
            vtkDataObject.GetData(ports, index)
            for index in range(ports.GetNumberOfInformationObjects())
        ]
        run = _Run({}, BACKENDS[self.properties["Backend"]], self._report_progress)
        self._follow_objects()
        for output in outputs:
            output.Initialize()
        try:
            data, properties = self._read(inputs)
            if data.GetNumberOfPoints() > 0:
                self.kind.execute(run, data, properties, outputs)
        except (Error, _AbortedError) as error:
            for output in outputs:
                output.Initialize()
            if isinstance(error, Error):
                self._say([str(error)], "ErrorEvent", paraview.print_error)
            return 1
        self._say(list(dict.fromkeys(run.warnings)), "WarningEvent", paraview.print_warning)
        port = ports.GetInformationObject(0)
        if self.kind.announce and outputs[0].GetExtent() != port.Get(Pipeline.WHOLE_EXTENT()):
            _announce_image(port, outputs[0])  # another time step may have another grid
            _request_whole(port)
        return 1

    def _say(self, messages: list[str], event: str, show: Callable[[str], None]) -> None:
        """Gives messages once, though after a failure the pipeline asks again at each update."""
        said = (self.GetExecutive().GetPipelineMTime(), messages)
        for message in messages if said != self._last_messages and _ranks()[0] == 0 else ():
            if self.HasObserver(event):
                self.InvokeEvent(event, message)
            else:
                show(f"{self.label}: {message}")
        self._last_messages = said


def _commands_of(element: Element) -> dict[str, Callable[..., None]]:
    """The methods that ParaView calls for one property of a descriptor."""
    name, command = element.attrib["name"], element.attrib["command"]

    def assign(self: Algorithm, *values: Any) -> None:
        self.set_property(name, values if len(values) > 1 else values[0])

    def append(self: Algorithm, *values: Any) -> None:
        if None not in values:  # ParaView sends an empty name as None
            self.set_property(name, [*self.properties[name], *values])

    def select(
        self: Algorithm, _index: int, _port: int, _connection: int, association: int, array: Any
    ) -> None:
        self.set_property(name, (association, array))

    if command == "SetInputArrayToProcess":
        return {command: select}
    if clear := element.get("clean_command"):
        return {command: append, clear: lambda self: self.set_property(name, [])}
    return {command: assign}


def _default_of(element: Element) -> Any:
    if element.get("clean_command"):
        return []
    number = {"IntVectorProperty": int, "DoubleVectorProperty": float}.get(element.tag)
    if number is None:
        return None
    values = tuple(map(number, element.attrib["default_values"].replace("none", "0").split()))
    return values if len(values) > 1 else values[0]


def algorithm_class(kind: Filter, proxy: Element) -> type:
    """The class for a filter, and for the SourceProxy that describes it."""
    elements = [
        element for element in proxy.findall("*[@command]") if element.tag != "InputProperty"
    ]
    lists = proxy.findall("InputProperty[@multiple_input]")
    members: dict[str, Any] = {
        "kind": kind,
        "label": proxy.attrib["label"],
        "inputs": [element.attrib["name"] for element in proxy.findall("InputProperty")],
        "repeatable": [element.attrib["name"] for element in lists],
        "defaults": {element.attrib["name"]: _default_of(element) for element in elements},
    }
    for element in elements:
        members.update(_commands_of(element))
    for element in lists:
        members[element.attrib["clean_command"]] = functools.partialmethod(
            Algorithm.clear_port, int(element.attrib["port_index"])
        )
    # Scripts read these through GetClientSideObject.
    for name in members["defaults"]:
        members[f"Get{name}"] = lambda self, name=name: self.properties[name]
    for port in proxy.findall("OutputPort"):
        members[f"Get{port.get('name')}"] = lambda self, index=int(port.attrib["index"]): (
            self.GetOutputDataObject(index)
        )
    return type(kind.class_name, (Algorithm,), members)
