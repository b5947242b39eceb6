#include "WholeSurface.h"

#include "JoinedSurface.h"
#include "LineOutputs.h"

#include <vtkCellArray.h>
#include <vtkDoubleArray.h>
#include <vtkFloatArray.h>
#include <vtkIdTypeArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>

namespace cudafilters
{
namespace
{

using Pieces = std::vector<vtkSmartPointer<vtkPolyData>>;

/// Sends one array of each of this rank's pieces to `root`. There it returns each rank's arrays,
/// and elsewhere none. An array may be null, which arrives empty. Collective.
template <class Array, class ArrayOfPiece>
std::vector<std::vector<vtkSmartPointer<Array>>> GatherArrays(const Ranks& ranks, int root,
  const std::vector<vtkPolyData*>& pieces, int components, ArrayOfPiece arrayOf)
{
  std::vector<std::vector<typename Array::ValueType>> values(ranks.Count());
  std::vector<std::vector<vtkIdType>> lengths(ranks.Count());
  for (vtkPolyData* piece : pieces)
  {
    const vtkNew<Array> converted;
    if (const vtkSmartPointer<vtkDataArray> array = arrayOf(piece))
    {
      converted->DeepCopy(array);
    }
    values[root].insert(values[root].end(), converted->GetPointer(0),
      converted->GetPointer(0) + lengths[root].emplace_back(converted->GetNumberOfValues()));
  }
  values = ranks.AllToAll(values);
  lengths = ranks.AllToAll(lengths);
  std::vector<std::vector<vtkSmartPointer<Array>>> arrays(ranks.Count());
  for (int rank = 0; rank < ranks.Count(); ++rank)
  {
    auto next = values[rank].begin();
    for (const vtkIdType length : lengths[rank])
    {
      Array* array = arrays[rank].emplace_back(vtkSmartPointer<Array>::New());
      array->SetNumberOfComponents(components);
      array->SetNumberOfTuples(length / components);
      std::copy_n(next, length, array->GetPointer(0));
      next += length;
    }
  }
  return arrays;
}

/// On `root`, returns each rank's pieces, with only what the kernels read. Collective.
std::vector<Pieces> GatherPieces(const Ranks& ranks, int root, const std::vector<vtkPolyData*>& own)
{
  const auto gatherCells = [&](vtkCellArray* (vtkPolyData::*cellsOf)())
  {
    return GatherArrays<vtkIdTypeArray>(ranks, root, own, 1,
      [=](vtkPolyData* piece)
      {
        auto list = vtkSmartPointer<vtkIdTypeArray>::New();
        (piece->*cellsOf)()->ExportLegacyFormat(list);
        return list;
      });
  };
  const auto coordinates = GatherArrays<vtkDoubleArray>(ranks, root, own, 3,
    [](vtkPolyData* piece)
    { return piece->GetPoints() ? piece->GetPoints()->GetData() : nullptr; });
  const auto normals = GatherArrays<vtkFloatArray>(ranks, root, own, 3, NormalsOfCloud);
  const auto polygons = gatherCells(&vtkPolyData::GetPolys);
  const auto strips = gatherCells(&vtkPolyData::GetStrips);
  std::vector<Pieces> all(ranks.Count());
  for (int rank = 0; rank < ranks.Count(); ++rank)
  {
    for (std::size_t i = 0; i < coordinates[rank].size(); ++i)
    {
      vtkPolyData* piece = all[rank].emplace_back(vtkSmartPointer<vtkPolyData>::New());
      piece->SetPoints(vtkNew<vtkPoints>());
      piece->GetPoints()->SetData(coordinates[rank][i]);
      piece->SetPolys(vtkNew<vtkCellArray>());
      piece->GetPolys()->ImportLegacyFormat(polygons[rank][i]);
      piece->SetStrips(vtkNew<vtkCellArray>());
      piece->GetStrips()->ImportLegacyFormat(strips[rank][i]);
      if (normals[rank][i]->GetNumberOfTuples() > 0)
      {
        piece->GetPointData()->SetNormals(normals[rank][i]);
      }
    }
  }
  return all;
}

/// Estimates on the union of all ranks' pieces. Returns for each rank the BytesOf its pieces'
/// results, one after another.
std::vector<std::vector<char>> EstimateForAll(
  Run& run, const CurvatureSettings& settings, const std::vector<Pieces>& all, const Leaf& leaf)
{
  std::vector<vtkPolyData*> pieces;
  for (const Pieces& ofRank : all)
  {
    pieces.insert(pieces.end(), ofRank.begin(), ofRank.end());
  }
  const JoinedSurface joined = JoinPieces(run, pieces);
  std::vector<std::vector<char>> messages(all.size());
  if (joined.surface->GetNumberOfPoints() == 0)
  {
    return messages;
  }
  const curvature::Results whole = EstimateWhole(run, settings, joined.surface, leaf);
  std::vector<std::uint8_t> isUnclaimed(joined.surface->GetNumberOfPoints(), 1);
  auto pointMap = joined.pointMaps.begin();
  for (std::size_t rank = 0; rank < all.size(); ++rank)
  {
    for (vtkPolyData* piece : all[rank])
    {
      const curvature::Results results = AddCurvatureArrays(piece, settings);
      CopyEstimates(whole, *pointMap++, isUnclaimed, results);
      for (const Span<char> bytes : BytesOf(results))
      {
        messages[rank].insert(messages[rank].end(), bytes.begin(), bytes.end());
      }
    }
  }
  return messages;
}

} // namespace

curvature::Results EstimateWhole(
  Run& run, const CurvatureSettings& settings, vtkPolyData* surface, const Leaf& leaf)
{
  const InputMesh mesh(surface);
  const curvature::Results arrays = AddCurvatureArrays(surface, settings);
  double area = 0;
  curvature::CrestLines crestLines;
  curvature::Results results = arrays;
  results.area = settings.directionLineCount > 0 ? &area : nullptr;
  results.crestLines = settings.withCrestLines ? &crestLines : nullptr;
  run.RunOnBackend(
    [&](Executor& executor) { curvature::Run(executor, mesh.View(), settings, results); });
  DrawDirectionLines(
    run, surface, arrays, area, settings.directionLineCount, leaf.Output<vtkPolyData>(1));
  DrawCrestLines(crestLines, leaf.Output<vtkPolyData>(2));
  return arrays;
}

void EstimateGathered(Run& run, const CurvatureSettings& settings,
  const std::vector<vtkPolyData*>& pieces, const Block& block)
{
  const Ranks& ranks = run.GetRanks();
  const std::vector<int> hasLeaf = ranks.AllGatherV(std::vector{ block.empty() ? 0 : 1 });
  const auto root =
    static_cast<int>(std::find(hasLeaf.begin(), hasLeaf.end(), 1) - hasLeaf.begin());
  const std::vector<Pieces> all = GatherPieces(ranks, root, pieces);
  const std::vector<char> message =
    ranks.AllToAll(ranks.Rank() == root ? EstimateForAll(run, settings, all, block[0])
                                        : std::vector<std::vector<char>>(ranks.Count()))[root];
  auto next = message.begin();
  for (std::size_t i = 0; i < pieces.size(); ++i)
  {
    if (pieces[i]->GetNumberOfPoints() > 0)
    {
      auto* output = block[i].Output<vtkPolyData>(0);
      output->ShallowCopy(pieces[i]);
      for (const Span<char> bytes : BytesOf(AddCurvatureArrays(output, settings)))
      {
        std::copy_n(next, bytes.Size(), bytes.begin());
        next += bytes.Size();
      }
    }
  }
}

} // namespace cudafilters
