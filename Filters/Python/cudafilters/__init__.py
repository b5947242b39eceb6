"""GPU filters for VTK: curvature, resampling, volume ray casting and superpixels.

The functions take and return data. The classes are the same filters, for VTK's pipelines.
"""

from ._curvature import curvature
from ._filters import Error
from ._raycast import raycast
from ._resample import resample
from ._superpixels import superpixels
from .vtkCudaFilters import (
    vtkCudaCurvature,
    vtkCudaDeviceInfo,
    vtkCudaResample,
    vtkCudaRunReport,
    vtkCudaTurbopix,
    vtkCudaVolumeMapper,
    vtkCudaVolumePiece,
    vtkCudaVolumeRaycast,
)

__all__ = [
    "Error",
    "curvature",
    "raycast",
    "resample",
    "superpixels",
    "vtkCudaCurvature",
    "vtkCudaDeviceInfo",
    "vtkCudaResample",
    "vtkCudaRunReport",
    "vtkCudaTurbopix",
    "vtkCudaVolumeMapper",
    "vtkCudaVolumePiece",
    "vtkCudaVolumeRaycast",
]
