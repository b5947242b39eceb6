"""Times scikit-image's SLIC at the sizes of `./run bench turbopix`, on scenes of the same kind.

Run it with a Python that has scikit-image.
"""

import importlib
import statistics
import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

RANDOM = np.random.default_rng(1)


def discs(width: int, height: int) -> NDArray[Any]:
    picture = np.full((height, width, 3), 128.0)
    y, x = np.ogrid[:height, :width]
    for share in np.linspace(0, 1, 300):
        radius = height * (0.4 - 0.36 * np.sqrt(share))
        inside = (x - width * RANDOM.random()) ** 2 + (
            y - height * RANDOM.random()
        ) ** 2 < radius**2
        picture[inside] = 20 + 200 * RANDOM.random(3)
    return (picture + 10 * RANDOM.random(picture.shape)).astype(np.uint8)


def ball(side: int) -> NDArray[Any]:
    z, y, x = np.meshgrid(*[np.linspace(-1, 1, side)] * 3, indexing="ij", sparse=True)
    ripples = 1 + 0.3 * np.sin(19 * x) * np.sin(17 * y) * np.sin(23 * z)
    field: NDArray[Any] = np.exp(-3 * (x**2 + y**2 + z**2)) * ripples
    noisy: NDArray[Any] = 235 * field / field.max() + 20 * RANDOM.random(field.shape)
    return noisy.astype(np.uint8)


def main() -> None:
    slic = importlib.import_module("skimage.segmentation").slic
    print("| work | SLIC, ms |\n|---|--:|")
    for work, image, count, runs, settings in (
        ("518 × 344 RGB", discs(518, 344), 500, 7, {"compactness": 20}),
        ("1920 × 1080 RGB", discs(1920, 1080), 2000, 3, {"compactness": 20}),
        ("256³ uint8", ball(256), 10_000, 1, {"compactness": 0.2, "channel_axis": None}),
    ):
        times = []
        for _ in range(runs):
            start = time.perf_counter()
            slic(image, count, **settings)
            times.append(1e3 * (time.perf_counter() - start))
        print(f"| {work}, K = {count} | {statistics.median(times):.0f} |", flush=True)


if __name__ == "__main__":
    main()
