#include "Curvature/PoissonDisk.h"

namespace cudafilters::curvature
{

template std::vector<int> PoissonDiskSample(
  CudaExecutor&, const ArrayView&, const ArrayView&, double, Index);

} // namespace cudafilters::curvature
