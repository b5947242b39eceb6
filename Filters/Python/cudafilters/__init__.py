"""GPU filters for VTK: curvature, resampling, volume ray casting and superpixels."""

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
    "vtkCudaCurvature",
    "vtkCudaDeviceInfo",
    "vtkCudaResample",
    "vtkCudaRunReport",
    "vtkCudaTurbopix",
    "vtkCudaVolumeMapper",
    "vtkCudaVolumePiece",
    "vtkCudaVolumeRaycast",
]
