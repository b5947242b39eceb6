"""Renders an orbit around a volume as numbered pictures, with no display and no OpenGL.

./run python Examples/orbit.py FOLDER [VOLUME [FRAMES]]
"""

import sys
from pathlib import Path

from paraview import simple

SAMPLE = Path(__file__).resolve().parent.parent / "Data" / "radiolarian.vti"


def main(folder: str = "orbit", volume: str = str(SAMPLE), frames: str = "36") -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    picture = simple.CUDAVolumeRaycast(Input=simple.OpenDataFile(volume), ImageSize=[640, 480])
    picture.Elevation = 20
    picture.Zoom = 1.4
    for frame in range(int(frames)):
        # The volume stays on the GPU, so each frame costs only its rays.
        picture.Azimuth = 360 * frame / int(frames)
        simple.SaveData(str(Path(folder) / f"frame{frame:04d}.png"), picture)


if __name__ == "__main__":
    main(*sys.argv[1:])
