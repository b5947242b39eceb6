// Streams a job's tiles through the backend.
#pragma once

#include "Core/HostMemory.h"
#include "Resample/Pass.h"
#include "Resample/Tiling.h"

#include <algorithm>
#include <vector>

namespace cudafilters::resample
{

/// A GPU's tiles are large, since every transfer ends with its threads waiting for the last one.
inline constexpr std::size_t GpuTileBudget = 768 * MiB;

/// A CPU's tiles are small, so that the values between passes stay in its cache.
inline constexpr std::size_t CpuTileBudget = 32 * MiB;

/// Float holds every value of the narrow types exactly; the others need double.
template <class T>
using RealFor = std::conditional_t<sizeof(T) <= 2 || std::is_same_v<T, float>, float, double>;

/// The passes over one tile, and the memory that they share. T is the image's type, and Work the
/// type of values between passes.
template <class Exec, class T, class Work>
class TileResampler
{
public:
  using Real = RealFor<T>;

  TileResampler(Exec& executor, const Job& job)
    : executor_(executor)
    , job_(job)
  {
    for (const WeightTable& table : job.tables)
    {
      taps_.push_back(executor.template Allocate<Tap<Real>>(SpanOf(table.taps).Size()));
      executor.UploadGenerated(taps_.back().View(),
        [from = SpanOf(table.taps)](Span<Tap<Real>> piece, Index first)
        {
          for (Index i = 0; i < piece.Size(); ++i)
          {
            piece[i] = { from[first + i].source, static_cast<Real>(from[first + i].weight) };
          }
        });
    }
  }

  void Reserve(int inputLayers)
  {
    for (std::size_t passes = 1; passes < job_.tables.size(); ++passes)
    {
      work_.push_back(executor_.template Allocate<Work>(job_.LayerValues(passes) * inputLayers));
    }
  }

  void Run(const Tile& tile, Span<const T> input, Span<T> output)
  {
    const std::size_t last = job_.tables.size() - 1;
    Int3 size{ job_.inputSize[0] * job_.components, job_.inputSize[1], 1 };
    size[static_cast<int>(last)] = tile.input.count;

    size = PassAlongRows(executor_, WeightsOf(0), job_.components, size, input, work_[0].View());
    if (last == 2)
    {
      size = PassAcrossRows(
        executor_, WeightsOf(1), 1, size, Span<const Work>(work_[0].View()), work_[1].View());
    }
    Weights<Real> slowest = WeightsOf(last);
    slowest.taps += tile.output.first;
    slowest.samples = tile.output.count;
    slowest.firstSource = tile.input.first;
    PassAcrossRows(executor_, slowest, static_cast<int>(last), size,
      Span<const Work>(work_.back().View()), output);
  }

private:
  Weights<Real> WeightsOf(std::size_t axis) const
  {
    const WeightTable& table = job_.tables[axis];
    return { taps_[axis].View().Data(), table.samples, table.width, table.samples, 0 };
  }

  Exec& executor_;
  const Job& job_;
  std::vector<Buffer<Tap<Real>>> taps_;
  std::vector<Buffer<Work>> work_;
};

template <class Work, class Exec, class T>
void StreamTiles(Exec& executor, const Job& job, Span<const T> input, Span<T> output)
{
  TileResampler<Exec, T, Work> resampler(executor, job);
  const std::size_t budget = executor.GetBackend() == Backend::Cpu ? CpuTileBudget : GpuTileBudget;
  const Tiling tiling =
    CutIntoTiles(job, sizeof(T), sizeof(Work), Min(budget, executor.Memory().Remaining()));
  resampler.Reserve(tiling.mostInputLayers);

  const Index inputLayer = job.LayerValues(0);
  const Index outputLayer = job.LayerValues(job.tables.size());
  Buffer<T> waiting; // the tile that is computed but not yet downloaded
  std::vector<Copy> download;
  Fence computed;
  double done = 0;
  for (const Tile& tile : tiling.tiles)
  {
    executor.Progress(done++ / static_cast<double>(tiling.tiles.size()));
    const Span<T> host =
      output.Slice(tile.output.first * outputLayer, tile.output.count * outputLayer);
    const Buffer<const T> source =
      executor.Upload(input.Slice(tile.input.first * inputLayer, tile.input.count * inputLayer));
    Buffer<T> target = executor.AllocateFor(host);
    resampler.Run(tile, source.View(), target.View());
    const Fence launched = executor.Mark();

    executor.Download(download, computed); // the previous tile, while this one's kernels run
    download = { Copy(target.View(), host) };
    waiting = std::move(target);
    computed = launched;
  }
  executor.Download(download, computed);
}

template <class Exec, class T>
void ComputeAs(Exec& executor, const Job& job, Span<const T> input, const WritableScalars& output)
{
  const bool picksSamples = std::all_of(job.tables.begin(), job.tables.end(),
    [](const WeightTable& table) { return table.width == 1; });
  if (picksSamples)
  {
    StreamTiles<T>(executor, job, input, std::get<Span<T>>(output));
  }
  else
  {
    StreamTiles<RealFor<T>>(executor, job, input, std::get<Span<T>>(output));
  }
}

template <class Exec>
void Compute(Exec& executor, const Job& job, const Scalars& input, const WritableScalars& output)
{
  std::visit([&](auto values) { ComputeAs(executor, job, values, output); }, input);
}

#if CUDAFILTERS_WITH_CUDA
extern template void Compute(CudaExecutor&, const Job&, const Scalars&, const WritableScalars&);
#endif

} // namespace cudafilters::resample
