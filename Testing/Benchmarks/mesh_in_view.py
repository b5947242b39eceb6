"""Times a mesh under CUDA Volume and Volume: ./run python Testing/Benchmarks/mesh_in_view.py

The first frame runs from choosing the representation until the picture is complete.
"""

import statistics
import time
from collections.abc import Callable
from typing import Any

from paraview import simple


def bent_cube(side: int) -> Any:
    """Wavelet's values on an unstructured grid of side³ hexahedra."""
    bend = f"{side / 30} * sin(coordsY / {side / 6}) * iHat"
    wavelet = simple.Wavelet(WholeExtent=[-side // 2, side // 2] * 3)
    cube = simple.MergeBlocks(wavelet, MergePoints=False)
    return simple.Calculator(cube, Function=f"coords + {bend}", CoordinateResults=True)


def frames(name: str, mapper: str, side: int) -> tuple[float, float]:
    """The first frame and the median of nine later ones, in milliseconds."""
    view = simple.CreateRenderView(ViewSize=[1920, 1080])
    display = simple.Show(bent_cube(side), view, Representation="Outline")
    simple.ColorBy(display, ("POINTS", "RTData"))
    display.SelectMapper, display.SamplingDimensions = mapper, [256] * 3  # for Volume
    simple.Render(view)
    simple.ResetCamera(view)

    def frame(change: Callable[[], None]) -> float:
        start = time.perf_counter()
        change()
        view.StillRender()
        view.GetRenderWindow().WaitForCompletion()
        return 1e3 * (time.perf_counter() - start)

    first = frame(lambda: display.SetRepresentationType(name))
    later = [frame(lambda: view.GetActiveCamera().Azimuth(7)) for _ in range(9)]
    simple.Delete(view)
    return first, statistics.median(later)


def main() -> None:
    print("| 1 M hexahedra | the first frame | later frames |\n|---|--:|--:|")
    for name, mapper in (
        ("CUDA Volume", "Resample To Image"),
        ("Volume", "Resample To Image"),
        ("Volume", "Projected tetra"),
    ):
        frames(name, mapper, 10)  # starts CUDA, and has the driver compile the shaders
        first, later = frames(name, mapper, 100)
        title = f"{name}, by {mapper}" if name == "Volume" else name
        print(f"| {title} | {first:,.0f} | {later:,.1f} |")


if __name__ == "__main__":
    main()
