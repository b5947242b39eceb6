#include "Private/Surfaces.h"

#include "Private/Cells.h"
#include "Private/Coordinates.h"
#include "Private/GhostCells.h"

#include "Core/Vector.h"

#include <vtkCellData.h>
#include <vtkDataSetSurfaceFilter.h>
#include <vtkIdTypeArray.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkUnsignedCharArray.h>

#include <array>
#include <numeric>
#include <set>

namespace cudafilters
{
namespace
{

/// Of an array that rides through one of VTK's filters.
constexpr const char* PassengerName = "vtkCudaPassenger";

template <class Data>
vtkSmartPointer<Data> ShallowCopyOf(Data* data)
{
  auto copy = vtk::TakeSmartPointer(data->NewInstance());
  copy->ShallowCopy(data);
  return copy;
}

SurfacePiece WithoutGhosts(vtkPolyData* wide)
{
  SurfacePiece piece{ wide, wide, std::vector<vtkIdType>(wide->GetNumberOfPoints()) };
  std::iota(piece.inWide.begin(), piece.inWide.end(), 0);
  if (!wide->HasAnyGhostCells())
  {
    return piece;
  }
  vtkNew<vtkIdTypeArray> ids;
  ids->SetName(PassengerName);
  ids->SetNumberOfValues(wide->GetNumberOfPoints());
  std::copy(piece.inWide.begin(), piece.inWide.end(), ids->GetPointer(0));
  piece.owned = vtkSmartPointer<vtkPolyData>::New();
  piece.owned->DeepCopy(wide);
  vtkPointData* arrays = piece.owned->GetPointData();
  arrays->AddArray(ids);
  piece.owned->RemoveGhostCells();
  piece.inWide.resize(piece.owned->GetNumberOfPoints());
  if (auto* kept = vtkIdTypeArray::SafeDownCast(arrays->GetArray(PassengerName)))
  {
    std::copy_n(kept->GetPointer(0), piece.inWide.size(), piece.inWide.begin());
  }
  arrays->RemoveArray(PassengerName);
  return piece;
}

/// The faces of the owned cells that no cell covers, not even a ghost.
vtkSmartPointer<vtkPolyData> OwnedSurfaceOf(vtkDataSet* volume)
{
  vtkUnsignedCharArray* ghosts = volume->GetCellData()->GetGhostArray();
  if (!ghosts)
  {
    return SurfaceOf(volume);
  }
  // VTK's versions differ in what they do at ghosts, so the flags pass under another name.
  const auto copy = ShallowCopyOf(volume);
  copy->GetPointData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  copy->GetCellData()->RemoveArray(vtkDataSetAttributes::GhostArrayName());
  vtkNew<vtkUnsignedCharArray> flags;
  flags->DeepCopy(ghosts);
  flags->SetName(PassengerName);
  copy->GetCellData()->AddArray(flags);
  const vtkSmartPointer<vtkPolyData> surface = SurfaceOf(copy);
  if (const vtkSmartPointer<vtkDataArray> passed = surface->GetCellData()->GetArray(PassengerName))
  {
    surface->GetCellData()->RemoveArray(PassengerName);
    passed->SetName(vtkDataSetAttributes::GhostArrayName());
    surface->GetCellData()->AddArray(passed);
  }
  return WithoutGhosts(surface).owned;
}

/// A point that several pieces have, as one of them knows it.
struct SeamPoint
{
  Double3 position;
  std::size_t piece;
  vtkIdType id;
};

} // namespace

vtkSmartPointer<vtkPolyData> SurfaceOf(vtkDataSet* input)
{
  if (auto* surface = vtkPolyData::SafeDownCast(input))
  {
    return surface;
  }
  RequireValidCells(input);
  // Its delegate is threaded, and may order the cells differently from run to run.
  vtkNew<vtkDataSetSurfaceFilter> extract;
  extract->DelegationOff();
  extract->SetInputData(ShallowCopyOf(input));
  extract->Update();
  return extract->GetOutput();
}

std::vector<SurfacePiece> SurfacePiecesOf(
  const Ranks& ranks, const std::vector<vtkDataSet*>& inputs)
{
  std::vector<vtkSmartPointer<vtkPointSet>> volumes;
  bool lacksGhosts = false;
  for (vtkDataSet* input : inputs)
  {
    RequireValidCells(input);
    if (!vtkPolyData::SafeDownCast(input))
    {
      volumes.emplace_back(vtkPointSet::SafeDownCast(input));
      lacksGhosts = lacksGhosts || !input->HasAnyGhostCells();
    }
  }
  if (ranks.Any(lacksGhosts) && ranks.Sum(volumes.size()) > 1)
  {
    volumes = WithGhostLayers(ranks, volumes, 1);
  }
  std::vector<SurfacePiece> pieces;
  pieces.reserve(inputs.size());
  auto volume = volumes.begin();
  for (vtkDataSet* input : inputs)
  {
    auto* surface = vtkPolyData::SafeDownCast(input);
    pieces.push_back(surface ? WithoutGhosts(surface) : WithoutGhosts(OwnedSurfaceOf(*volume++)));
  }
  return pieces;
}

void EnsureGhostLayers(const Ranks& ranks, std::vector<SurfacePiece>& pieces, int layers)
{
  const auto isShort = [&](const SurfacePiece& piece)
  { return piece.owned->GetNumberOfCells() > 0 && !HasGhostLayers(piece.wide, layers); };
  if (!ranks.Any(std::any_of(pieces.begin(), pieces.end(), isShort)) ||
    ranks.Sum(pieces.size()) < 2)
  {
    return;
  }
  std::vector<vtkSmartPointer<vtkPointSet>> bare;
  bare.reserve(pieces.size());
  for (const SurfacePiece& piece : pieces)
  {
    vtkNew<vtkPolyData> faces;
    faces->SetPoints(piece.owned->GetPoints());
    faces->SetPolys(piece.owned->GetPolys());
    faces->SetStrips(piece.owned->GetStrips());
    bare.emplace_back(faces);
  }
  const auto wide = WithGhostLayers(ranks, bare, layers);
  for (std::size_t i = 0; i < pieces.size(); ++i)
  {
    pieces[i].wide = vtkPolyData::SafeDownCast(wide[i]);
    std::iota(pieces[i].inWide.begin(), pieces[i].inWide.end(), 0);
  }
}

std::vector<std::vector<std::uint8_t>> CountedPoints(
  const Ranks& ranks, const std::vector<SurfacePiece>& pieces)
{
  std::vector<std::vector<std::uint8_t>> counted;
  std::vector<SeamPoint> own;
  for (const SurfacePiece& piece : pieces)
  {
    counted.emplace_back(piece.wide->GetNumberOfPoints());
    const std::vector<std::uint8_t> ofGhosts = PointsOfGhosts(piece.wide);
    for (const vtkIdType id : piece.inWide)
    {
      counted.back()[id] = 1;
      const Double3 position = VectorAt(piece.wide->GetPoint(id));
      if (ofGhosts[id] != 0 && IsFinite(position))
      {
        own.push_back({ position, counted.size() - 1, id });
      }
    }
  }

  // Sources may round the two sides of a seam differently.
  constexpr double resolution = 1e-7;
  const std::vector<std::vector<SeamPoint>> all = ranks.Share(own);
  double farthest = std::numeric_limits<double>::min() / resolution;
  for (const std::vector<SeamPoint>& seams : all)
  {
    for (const auto& [p, piece, id] : seams)
    {
      farthest = std::max({ farthest, std::abs(p.x), std::abs(p.y), std::abs(p.z) });
    }
  }
  std::set<std::array<long, 3>> claimed;
  const auto claim = [&](Double3 position)
  {
    const Double3 at = 1 / (resolution * farthest) * position;
    return claimed.insert({ std::lround(at.x), std::lround(at.y), std::lround(at.z) }).second;
  };
  for (int rank = 0; rank <= ranks.Own(); ++rank)
  {
    for (const SeamPoint& point : all[rank])
    {
      if (!claim(point.position) && rank == ranks.Own())
      {
        counted[point.piece][point.id] = 0;
      }
    }
  }
  return counted;
}

} // namespace cudafilters
