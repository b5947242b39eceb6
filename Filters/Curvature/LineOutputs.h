// The filter's second and third outputs: direction lines and crest lines.
#pragma once

#include "Common/Run.h"

#include "Curvature/Curvature.h"

class vtkPolyData;

namespace cudafilters
{

/// Fills `output` with the lines that curvature::DirectionLinesOf gives for a surface.
void DrawDirectionLines(Run& run, vtkPolyData* surface, const curvature::Results& results,
  double area, int count, vtkPolyData* output);

void DrawCrestLines(const curvature::CrestLines& lines, vtkPolyData* output);

} // namespace cudafilters
