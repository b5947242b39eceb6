// The arrays that vtkCudaTurbopix adds.
#pragma once

#include <array>

namespace cudafilters
{

inline constexpr const char* SuperpixelIdName = "Superpixel_Id";
inline constexpr const char* SuperpixelBoundaryName = "Superpixel_Boundary";
inline constexpr const char* SuperpixelSizeName = "Superpixel_Size";
inline constexpr const char* SuperpixelMeanName = "Superpixel_Mean";
inline constexpr const char* SuperpixelColorName = "Superpixel_Color";
inline constexpr const char* RegionIdName = "Region_Id";
inline constexpr const char* RegionColorName = "Region_Color";

inline constexpr std::array TurbopixArrayNames{ SuperpixelIdName, SuperpixelBoundaryName,
  SuperpixelSizeName, SuperpixelMeanName, SuperpixelColorName, RegionIdName, RegionColorName };

/// The arrays whose values name something, and so must never be blended.
inline constexpr std::array TurbopixLabelNames{ SuperpixelIdName, SuperpixelColorName, RegionIdName,
  RegionColorName };

} // namespace cudafilters
