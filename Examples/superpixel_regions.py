"""Keeps the superpixels that are far more red than green, and saves the ids and the table.

./run python Examples/superpixel_regions.py FOLDER
"""

import sys
from pathlib import Path

from paraview import simple

folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
folder.mkdir(parents=True, exist_ok=True)
sample = Path(__file__).resolve().parents[1] / "Data" / "marbles.png"
picture = simple.PNGSeriesReader(FileNames=[str(sample)])

# With a cell for each pixel, Threshold keeps whole regions.
regions = simple.CUDATurbopix(Input=picture, IdsAsCellData=True)
redness = simple.Calculator(
    Input=regions, AttributeType="Cell Data", Function="Superpixel_Mean_X - Superpixel_Mean_Y"
)
red = simple.Threshold(Input=redness, Scalars=["CELLS", "Result"])
red.LowerThreshold, red.UpperThreshold = 60, 255
simple.SaveData(str(folder / "red.vtu"), red)
simple.SaveData(str(folder / "regions.csv"), simple.OutputPort(regions, 2))

# A PNG holds the active point scalars, in at most 16 bits.
labelled = simple.CUDATurbopix(Input=picture, Scalars=["POINTS", "PNGImage"], IdType="UInt16")
ids = simple.Calculator(Input=labelled, Function="Superpixel_Id", ResultArrayType="Unsigned Short")
simple.SaveData(str(folder / "ids.png"), ids)
