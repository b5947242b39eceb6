"""Succeeds if this ParaView can read back a .vti file that it writes with appended data."""

import sys
import tempfile
from pathlib import Path

from vtkmodules.vtkCommonCore import VTK_FLOAT
from vtkmodules.vtkCommonDataModel import vtkImageData
from vtkmodules.vtkIOXML import vtkXMLImageDataReader, vtkXMLImageDataWriter


def reads_back(path: Path) -> bool:
    image = vtkImageData()
    image.SetDimensions(2, 2, 2)
    image.AllocateScalars(VTK_FLOAT, 1)
    image.GetPointData().GetScalars().Fill(1)
    writer = vtkXMLImageDataWriter()
    writer.SetFileName(str(path))
    writer.SetInputData(image)
    writer.SetDataModeToAppended()
    writer.Write()
    reader = vtkXMLImageDataReader()
    reader.SetFileName(str(path))
    reader.Update()
    return reader.GetOutput().GetPointData().GetScalars() is not None


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        works = reads_back(Path(folder, "probe.vti"))
    sys.exit(0 if works else 1)
