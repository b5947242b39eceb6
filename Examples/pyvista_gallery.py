"""All four filters on PyVista's data, in one window or picture.

VTK_PREFIX=FOLDER ./run python Examples/pyvista_gallery.py [PICTURE.png]
"""

import sys
from pathlib import Path

import pyvista

import cudafilters

DATA = Path(__file__).resolve().parents[1] / "Data"
saved = sys.argv[1] if len(sys.argv) > 1 else None
knot = pyvista.read(DATA / "knot.vtp")
volume = pyvista.read(DATA / "radiolarian.vti")
marbles = pyvista.read(DATA / "marbles.png")

plotter = pyvista.Plotter(shape=(2, 2), window_size=[1200, 900], off_screen=bool(saved))


def show(row: int, column: int, title: str, data: pyvista.DataSet, **style: object) -> None:
    plotter.subplot(row, column)
    plotter.add_text(title, font_size=11)
    plotter.add_mesh(data, show_scalar_bar=False, **style)
    plotter.view_xy()
    plotter.camera.zoom(1.35)


show(0, 0, "curvature", cudafilters.curvature(knot), cmap="coolwarm")

detail = marbles.extract_subset((100, 259, 50, 169, 0, 0))
show(0, 1, "resample", cudafilters.resample(detail, factor=4), rgb=True, lighting=False)

picture = cudafilters.raycast(volume, (640, 480), azimuth=180, elevation=-75, zoom=1.4)
show(1, 0, "raycast", picture, scalars="RGBA", rgb=True, lighting=False)

regions = cudafilters.superpixels(marbles, 400)
show(1, 1, "superpixels", regions, scalars="Superpixel_Mean", rgb=True, lighting=False)

plotter.show(screenshot=saved)
