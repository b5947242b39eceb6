#include "Surfaces.h"

#include "Common/Cells.h"
#include "GhostCells.h"
#include "JoinedSurface.h"
#include "PartitionFaces.h"
#include "PolygonGrid.h"

#include "Core/Error.h"

#include <vtkCellData.h>
#include <vtkCommand.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkExecutive.h>
#include <vtkIdTypeArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include <numeric>

namespace cudafilters
{
namespace
{

/// The name of a temporary array that carries ids or ghost flags through one of VTK's filters.
constexpr const char* TemporaryArrayName = "vtkCudaPassenger";

template <class Data>
vtkSmartPointer<Data> ShallowCopyOf(Data* data)
{
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  return copy;
}

/// Passes an abort on to one of VTK's filters, and keeps that filter's first error.
class FilterObserver
{
public:
  FilterObserver(Run& run, vtkAlgorithm* filter)
    : run_(run)
    , filter_(filter)
  {
    filter->AddObserver(vtkCommand::ProgressEvent, this, &FilterObserver::Poll);
    filter->AddObserver(vtkCommand::ErrorEvent, this, &FilterObserver::KeepError);
    filter->GetExecutive()->AddObserver(vtkCommand::ErrorEvent, this, &FilterObserver::KeepError);
  }

  void Update()
  {
    filter_->Update();
    if (isAborted_)
    {
      throw Aborted();
    }
    Require(error_.empty(), "VTK could not extract the mesh's surface. Repair the mesh. ", error_);
  }

private:
  void Poll()
  {
    isAborted_ = !run_.ShouldContinue();
    filter_->SetAbortExecute(isAborted_);
  }

  void KeepError(vtkObject* /*caller*/, unsigned long /*event*/, void* message)
  {
    error_ = error_.empty() ? static_cast<const char*>(message) : error_;
  }

  Run& run_;
  vtkAlgorithm* filter_;
  bool isAborted_ = false;
  std::string error_;
};

/// The outer surface of `volume`, which must have passed RequireValidMesh. With `withSourceIds`, it
/// has the arrays SourcePointIdsName and SourceCellIdsName.
vtkSmartPointer<vtkPolyData> ExtractSurface(Run& run, vtkDataSet* volume, bool withSourceIds)
{
  // The filter's delegate is threaded, and may order the cells differently from run to run.
  vtkNew<vtkDataSetSurfaceFilter> extract;
  extract->DelegationOff();
  if (withSourceIds)
  {
    extract->PassThroughPointIdsOn();
    extract->PassThroughCellIdsOn();
    extract->SetOriginalPointIdsName(SourcePointIdsName);
    extract->SetOriginalCellIdsName(SourceCellIdsName);
  }
  extract->SetInputData(ShallowCopyOf(volume));
  FilterObserver(run, extract).Update();
  return extract->GetOutput();
}

SurfacePieces::Piece WithoutGhosts(vtkPolyData* ghosted)
{
  SurfacePieces::Piece piece{ ghosted, 0, std::vector<vtkIdType>(ghosted->GetNumberOfPoints()) };
  std::iota(piece.ghostedIds.begin(), piece.ghostedIds.end(), 0);
  if (!ghosted->HasAnyGhostCells())
  {
    return piece;
  }
  vtkNew<vtkIdTypeArray> ids;
  ids->SetName(TemporaryArrayName);
  ids->SetNumberOfValues(ghosted->GetNumberOfPoints());
  std::copy(piece.ghostedIds.begin(), piece.ghostedIds.end(), ids->GetPointer(0));
  piece.owned = vtkSmartPointer<vtkPolyData>::New();
  piece.owned->DeepCopy(ghosted);
  vtkPointData* arrays = piece.owned->GetPointData();
  arrays->AddArray(ids);
  piece.owned->RemoveGhostCells();
  piece.ghostedIds.resize(piece.owned->GetNumberOfPoints());
  if (auto* kept = vtkIdTypeArray::SafeDownCast(arrays->GetArray(TemporaryArrayName)))
  {
    std::copy_n(kept->GetPointer(0), piece.ghostedIds.size(), piece.ghostedIds.begin());
  }
  arrays->RemoveArray(TemporaryArrayName);
  return piece;
}

/// The outer surface of a volume together with its ghost cells. A ghost cell's faces are ghosts.
vtkSmartPointer<vtkPolyData> SurfaceWithGhostsOf(Run& run, vtkDataSet* volume, bool withSourceIds)
{
  vtkUnsignedCharArray* ghosts = volume->GetCellData()->GetGhostArray();
  if (!ghosts)
  {
    return ExtractSurface(run, volume, withSourceIds);
  }
  // VTK's versions differ in what they do at ghosts, so the flags pass under another name.
  const auto copy = ShallowCopyOf(volume);
  copy->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  copy->GetCellData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  vtkNew<vtkUnsignedCharArray> flags;
  flags->DeepCopy(ghosts);
  flags->SetName(TemporaryArrayName);
  copy->GetCellData()->AddArray(flags);
  vtkSmartPointer<vtkPolyData> surface = ExtractSurface(run, copy, withSourceIds);
  if (const vtkSmartPointer<vtkDataArray> passed =
        surface->GetCellData()->GetArray(TemporaryArrayName))
  {
    surface->GetCellData()->RemoveArray(TemporaryArrayName);
    passed->SetName(vtkDataSetAttributes::GhostArrayName());
    surface->GetCellData()->AddArray(passed);
  }
  return surface;
}

/// The surface of each volume's own cells, without the faces between pieces. Collective.
std::vector<vtkSmartPointer<vtkPolyData>> OwnedSurfacesOf(
  Run& run, const std::vector<vtkDataSet*>& volumes)
{
  const Ranks& ranks = run.GetRanks();
  const auto lacksGhosts = [](vtkDataSet* volume) { return !volume->HasAnyGhostCells(); };
  const bool needsFaceMatching =
    ranks.Any(std::any_of(volumes.begin(), volumes.end(), lacksGhosts)) &&
    ranks.AllReduceSum(volumes.size()) > 1;
  std::vector<VolumePiece> pieces;
  pieces.reserve(volumes.size());
  for (vtkDataSet* volume : volumes)
  {
    pieces.push_back({ volume, SurfaceWithGhostsOf(run, volume, needsFaceMatching) });
  }
  if (needsFaceMatching)
  {
    FlagPartitionFaces(run, pieces);
  }
  std::vector<vtkSmartPointer<vtkPolyData>> surfaces;
  for (const VolumePiece& piece : pieces)
  {
    piece.surface->GetPointData()->RemoveArray(SourcePointIdsName);
    piece.surface->GetCellData()->RemoveArray(SourceCellIdsName);
    surfaces.push_back(WithoutGhosts(piece.surface).owned);
  }
  return surfaces;
}

} // namespace

vtkSmartPointer<vtkPolyData> SurfaceOf(Run& run, vtkDataSet* input)
{
  if (auto* surface = vtkPolyData::SafeDownCast(input))
  {
    return surface;
  }
  if (vtkSmartPointer<vtkPolyData> polygons = AsPolygons(input))
  {
    return polygons;
  }
  RequireValidMesh(input);
  return ExtractSurface(run, input, false);
}

std::vector<vtkPolyData*> SurfacePieces::Owned() const
{
  std::vector<vtkPolyData*> all(pieces.size());
  std::transform(pieces.begin(), pieces.end(), all.begin(),
    [](const Piece& piece) { return piece.owned.Get(); });
  return all;
}

SurfacePieces SurfacePiecesOf(Run& run, const std::vector<vtkDataSet*>& inputs)
{
  std::vector<vtkDataSet*> volumes;
  for (vtkDataSet* input : inputs)
  {
    RequireValidMesh(input);
    if (!vtkPolyData::SafeDownCast(input))
    {
      volumes.push_back(input);
    }
  }
  const auto ofVolumes = OwnedSurfacesOf(run, volumes);
  auto ofVolume = ofVolumes.begin();
  SurfacePieces surface;
  for (vtkDataSet* input : inputs)
  {
    auto* given = vtkPolyData::SafeDownCast(input);
    vtkPolyData* ghosted = surface.ghosted.emplace_back(given ? given : (ofVolume++)->Get());
    surface.pieces.emplace_back(WithoutGhosts(ghosted)).ghostedIndex = surface.ghosted.size() - 1;
  }
  return surface;
}

void EnsureGhostLayers(Run& run, SurfacePieces& surface, int layers)
{
  const Ranks& ranks = run.GetRanks();
  std::vector<SurfacePieces::Piece>& pieces = surface.pieces;
  const auto lacksLayers = [&](const SurfacePieces::Piece& piece)
  {
    return piece.owned->GetNumberOfCells() > 0 &&
      !HasGhostLayers(surface.ghosted[piece.ghostedIndex], layers);
  };
  if (!ranks.Any(std::any_of(pieces.begin(), pieces.end(), lacksLayers)) ||
    ranks.AllReduceSum(pieces.size()) < 2)
  {
    return;
  }
  JoinedSurface joined = JoinPieces(run, surface.Owned());
  surface.ghosted = { WithGhostLayers(ranks, joined.surface, layers) };
  for (std::size_t i = 0; i < pieces.size(); ++i)
  {
    pieces[i].ghostedIndex = 0;
    pieces[i].ghostedIds = std::move(joined.pointMaps[i]);
  }
}

} // namespace cudafilters
