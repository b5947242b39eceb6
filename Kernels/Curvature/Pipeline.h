// The stages of a run, in order.
#pragma once

#include "Curvature/Adjacency.h"
#include "Curvature/Deliver.h"
#include "Curvature/Discrete.h"
#include "Curvature/Triangulate.h"

namespace cudafilters::curvature
{

template <class Exec>
void Compute(Exec& executor, const Mesh& mesh, const Parameters& parameters, const Results& results)
{
  Surface surface;
  surface.positions =
    std::visit([&](auto points) { return UploadPositions(executor, points); }, mesh.points);
  surface.pointOf = Triangulate(executor, mesh, surface.positions.View());
  executor.Progress(0.2);
  BuildAdjacency(executor, surface);
  executor.Progress(0.5);
  const Buffer<Estimate> estimates =
    EstimateFromOneRing(executor, surface.View(), parameters.method);
  executor.Progress(0.8);
  Deliver(executor, surface.View(), Reading{ estimates.View(), parameters }, results);
}

#if CUDAFILTERS_WITH_CUDA
extern template void Compute(CudaExecutor&, const Mesh&, const Parameters&, const Results&);
#endif

} // namespace cudafilters::curvature
