#include "Core/CInterface.h"
#include "Core/ScratchArray.h"
#include "Curvature/DirectionLines.h"

using namespace cudafilters;

namespace
{

curvature::Mesh MeshOf(Call& call, const cfMesh& mesh)
{
  const ArrayView points = call.Input(mesh.points, "points");
  const ArrayView connectivity = call.Input(mesh.connectivity, "connectivity");
  Require(points.Empty() || points.Components() == 3, "The points have ", points.Components(),
    " components. Give them 3.");
  Require(points.Tuples() <= std::numeric_limits<int>::max(), "The mesh has ", points.Tuples(),
    " points, which is too many. Split or decimate it.");
  Require(connectivity.Empty() || mesh.offsets.data || connectivity.Components() >= 3,
    "The connectivity has no offsets, and tuples of fewer than 3 ids. Give it offsets, or a tuple "
    "for each polygon.");
  return { points,
    { call.Input(mesh.offsets, "offsets"), connectivity,
      mesh.offsets.data ? 0 : connectivity.Components() },
    { call.Input(mesh.stripOffsets, "stripOffsets"),
      call.Input(mesh.stripConnectivity, "stripConnectivity") },
    call.Input(mesh.normals, "normals") };
}

curvature::Results ResultsOf(Call& call, const cfCurvatureArrays& arrays, Index points)
{
  const Int3 size{ static_cast<int>(points), 1, 1 };
  const auto real = [&](const cfArray& array, const char* name, int components = 1) {
    return call.Output(array, name, size, components, { CF_FLOAT64, CF_FLOAT32 });
  };
  return { real(arrays.gaussian, "gaussian"), real(arrays.mean, "mean"),
    real(arrays.maximum, "maximum"), real(arrays.minimum, "minimum"),
    real(arrays.clamped, "clamped"), call.Output(arrays.flags, "flags", size, 1, { CF_UINT8 }),
    real(arrays.maximumDirection, "maximumDirection", 3),
    real(arrays.minimumDirection, "minimumDirection", 3), real(arrays.shapeIndex, "shapeIndex"),
    real(arrays.curvedness, "curvedness"), real(arrays.convexRadius, "convexRadius"),
    real(arrays.concaveRadius, "concaveRadius"), real(arrays.pointArea, "pointArea"),
    real(arrays.angleDefect, "angleDefect"), real(arrays.fitRadius, "fitRadius"),
    call.Output(arrays.surfaceType, "surfaceType", size, 1, { CF_UINT8 }),
    real(arrays.normals, "normals", 3) };
}

template <class T>
bool IsPackedOnHost(const ArrayView& array)
{
  return !array.Empty() && array.Holds<T>() && array.IsPacked() && array.location == Location::Host;
}

void DeliverDirectionLines(Call& call, Executor& executor, const cfCurvatureArrays& arrays,
  const ArrayView& points, const curvature::Results& results)
{
  Require(points.location == Location::Host && IsPackedOnHost<std::uint8_t>(results.flags) &&
      IsPackedOnHost<double>(results.maximum) && IsPackedOnHost<double>(results.minimum) &&
      IsPackedOnHost<float>(results.maximumDirection) &&
      IsPackedOnHost<float>(results.minimumDirection),
    "The direction lines lack an array that they need. Pass those that cudafilters.h lists.");
  const std::vector<curvature::DirectionLine> lines =
    DirectionLinesOf(executor, points, results, *results.area, arrays.crossCount);
  const Index count = SpanOf(lines).Size();
  const cfAllocator allocator = arrays.directionLines;
  call.Deliver(allocator, "ends", 2 * count, 3,
    [&](Index i) { return lines[i / 6].ends[i / 3 % 2][static_cast<int>(i % 3)]; });
  call.Deliver(allocator, "isMaximum", count, 1,
    [&](Index i) { return static_cast<std::uint8_t>(lines[i].isMaximum); });
  call.Deliver(allocator, "curvatures", count, 1, [&](Index i) { return lines[i].curvature; });
}

void DeliverCrestLines(Call& call, cfAllocator allocator, const curvature::CrestLines& lines)
{
  call.Deliver(allocator, "points", SpanOf(lines.points).Size(), 3,
    [&](Index i) { return lines.points[i / 3][static_cast<int>(i % 3)]; });
  const auto deliver = [&](const char* name, const auto& values)
  { call.Deliver(allocator, name, SpanOf(values).Size(), 1, [&](Index i) { return values[i]; }); };
  deliver("curvatures", lines.curvatures);
  deliver("connectivity", lines.connectivity);
  deliver("offsets", lines.offsets);
  deliver("isRidge", lines.isRidge);
  deliver("strengths", lines.strengths);
}

void Estimate(Call& call, Executor& executor, curvature::Mesh mesh,
  const curvature::Settings& settings, const cfCurvatureArrays& arrays, curvature::Results results)
{
  std::vector<OwnedArray> copies;
  for (ArrayView* view : { &mesh.points, &mesh.polygons.offsets, &mesh.polygons.connectivity,
         &mesh.strips.offsets, &mesh.strips.connectivity, &mesh.normals })
  {
    *view = copies.emplace_back(AsNative(executor, *view)).view;
  }
  double area = 0;
  curvature::CrestLines crestLines;
  results.area =
    arrays.directionLines && arrays.crossCount > 0 && !mesh.points.Empty() ? &area : nullptr;
  results.crestLines = arrays.crestLines ? &crestLines : nullptr;
  curvature::Run(executor, mesh, settings, results);
  if (results.area)
  {
    DeliverDirectionLines(call, executor, arrays, mesh.points, results);
  }
  if (results.crestLines)
  {
    DeliverCrestLines(call, arrays.crestLines, crestLines);
  }
}

/// Whether the results show that no point has an estimate. Flags on a GPU are not read.
bool LacksEstimates(
  const curvature::Mesh& mesh, const curvature::Settings& settings, const ArrayView& flags)
{
  const bool hasFlags =
    settings.method != curvature::Method::Vtk && !flags.Empty() && flags.location == Location::Host;
  return hasFlags ? !curvature::HasAnyEstimate(flags)
                  : !mesh.points.Empty() && !mesh.HasPolygons() && !IsCloud(mesh, settings);
}

} // namespace

const cfSettingInfo* cfCurvatureSettings()
{
  return SettingInfos<curvature::Settings>();
}

cfStatus cfCurvature(
  const cfMesh* mesh, const cfCurvatureArrays* results, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const auto settings = call.ReadSettings<curvature::Settings>();
      const curvature::Mesh input = MeshOf(call, Required(mesh, "mesh"));
      const curvature::Results output =
        ResultsOf(call, Required(results, "results"), input.points.Tuples());
      Require(settings.method == curvature::Method::Fit ||
          (output.maximumDirection.Empty() && output.minimumDirection.Empty() &&
            output.normals.Empty() && output.fitRadius.Empty() && !results->crestLines),
        "Only the Fit method finds directions, normals, fit radii and crest lines. Choose it, or "
        "leave those out.");
      call.RunOnBackend(
        [&](Executor& executor) { Estimate(call, executor, input, settings, *results, output); });
      if (LacksEstimates(input, settings, output.flags))
      {
        call.Warn(curvature::NoEstimateWarning);
      }
      else if (results->crestLines && !input.points.Empty() && !input.HasPolygons())
      {
        call.Warn(curvature::CrestsOfCloudWarning);
      }
    });
}
