// Makes ParaView's display panel fit CUDA Volume.
#pragma once

class vtkSMProxy;

namespace cudafilters
{

inline constexpr const char* CudaVolumeName = "CUDA Volume";

bool IsCudaVolume(vtkSMProxy* representation);

/// Shows those of Volume's widgets that CUDA Volume follows, and hides the others.
void ShareVolumePanels(vtkSMProxy* representation);

/// Lists the intensity projections among the blend modes while CUDA Volume is chosen.
void ListBlendModes(vtkSMProxy* representation);

/// Takes CUDA Volume from the list of representations if the input is only polygonal data.
void OfferOnlyForVolumes(vtkSMProxy* representation);

} // namespace cudafilters
