"""Under with-cure, as ./run starts it, the demo opens .vti and .vtp files in their default form."""

import os
import subprocess

from harness import ROOT, read_png
from paraview import simple


def test(scratch):
    files = [scratch / "wavelet.vti", scratch / "sphere.vtp"]
    for path, source in zip(files, (simple.Wavelet(), simple.Sphere()), strict=True):
        simple.SaveData(str(path), source, DataMode="Appended")
        assert b"<AppendedData" in path.read_bytes()
    pictures = [scratch / "wavelet-raycast.png", scratch / "sphere-curvature.png"]
    for picture in pictures:
        picture.unlink(missing_ok=True)

    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    demo = [os.environ["CUDAFILTERS_PYTHON"], "--dr", "--force-offscreen-rendering"]
    demo += [ROOT / "Examples" / "demo.py", "--output", scratch, *files]
    subprocess.run([os.environ["CUDAFILTERS_WITH_CURE"], *demo], env=environment, check=True)
    for picture in pictures:
        assert read_png(picture).std() > 20, f"{picture} is blank"
