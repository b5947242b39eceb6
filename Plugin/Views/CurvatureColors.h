#pragma once

#include "vtkCudaViewsModule.h" // for the export macro

namespace cudafilters
{

/// From now on, wherever a view colours by Clamped_Curvature, makes ParaView's automatic range
/// symmetric about 0, so that white means flat, and titles the legend with the chosen curvature. A
/// range or a title that the user has set stays.
VTKCUDAVIEWS_EXPORT void WatchCurvatureColors();

} // namespace cudafilters
