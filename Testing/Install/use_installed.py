"""Uses one part of an installation, and checks whence it came: use_installed.py PART PREFIX"""

import re
import sys
from pathlib import Path


def package(prefix):
    import numpy as np

    import cudafilters

    assert cudafilters.resample(np.full((2, 3), 7), factor=2).tolist() == [[7] * 6] * 4
    assert (prefix / "lib" / "python" / "cudafilters" / "py.typed").is_file()


def plugin(prefix):
    from paraview import simple

    library = prefix / "lib" / "paraview" / "plugins" / "CudaFilters" / "CudaFilters.so"
    simple.LoadPlugin(str(library), ns=globals())
    ball = simple.Sphere(Radius=2, ThetaResolution=60, PhiResolution=40)
    measured = globals()["CUDACurvature"](Input=ball)
    measured.UpdatePipeline()
    assert all(abs(end - 0.5) < 0.01 for end in measured.PointData["Mean_Curvature"].GetRange())


if __name__ == "__main__":
    prefix = Path(sys.argv[2]).resolve()
    {"package": package, "plugin": plugin}[sys.argv[1]](prefix)
    loaded = re.findall(
        r" (/.*/[^/\n]*Cuda[A-Z][^/\n]*)$", Path("/proc/self/maps").read_text(), re.M
    )
    assert loaded and all(prefix in Path(library).parents for library in loaded), loaded
