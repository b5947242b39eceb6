// The two tables of vtkCudaTurbopix.
#pragma once

#include "Common/ArrayDescription.h"

#include "Turbopix/Grouping.h"

class vtkTable;

namespace cudafilters
{

/// What a table's rows are, and which columns they have.
struct TableLayout
{
  std::string prefix;                     ///< "Superpixel" or "Region"
  std::vector<ArrayDescription> measured; ///< the segmented array, and then the others
  double pixelSize;
  bool hasColors;
};

/// Adds a row for each region.
void FillTable(vtkTable* table, const turbopix::Grouping& regions, const TableLayout& layout);

/// Adds a row for each pair of regions that share a face.
void FillAdjacency(vtkTable* table, const turbopix::Grouping& regions);

} // namespace cudafilters
