#include "Turbopix/PatchPipeline.h"
#include "Turbopix/Pipeline.h"

namespace cudafilters::turbopix
{

template Summary Compute(CudaExecutor&, const Job&, const Results&, const ArrayView&);
template void ComputeRegions(
  CudaExecutor&, const Job&, const SuperpixelIds&, const Grouping&, const RegionResults&);

template Sample ComputeSample(CudaExecutor&, const Job&, Quantity, const Calibration&);
template std::vector<int> ComputeSuperpixelsOfPatch(
  CudaExecutor&, const Job&, const Calibration&, const SeedPlan&);
template std::vector<int> ComputeParts(
  CudaExecutor&, const Job&, Span<const int>, const ArrayView&);
template Summary ComputeSummaryOfParts(
  CudaExecutor&, const Job&, const Calibration&, const PatchParts&, Span<const int>, int);
template void ComputePatchResults(
  CudaExecutor&, const Job&, Span<const int>, Span<const int>, const Summary&, const Results&);

} // namespace cudafilters::turbopix
