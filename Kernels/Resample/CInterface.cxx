#include "Core/CInterface.h"
#include "Resample/Batch.h"
#include "Resample/MeshSampler.h"

using namespace cudafilters;
using resample::Role;

namespace
{

static_assert(static_cast<int>(Role::ValidMask) == CF_VALID_MASK);

Role RoleOf(cfRole role)
{
  Require(
    static_cast<unsigned>(role) <= CF_VALID_MASK, "An array's role is unknown. Set a cfRole.");
  return static_cast<Role>(role);
}

std::optional<PointGrid> ReferenceOf(const cfGrid* reference, const resample::Settings& settings)
{
  return reference && settings.method == resample::ResizeMethod::Reference
    ? std::optional(ToPointGrid(*reference))
    : std::nullopt;
}

std::optional<resample::Matrix4> MatrixOf(const double* transform)
{
  std::optional<resample::Matrix4> matrix;
  if (transform)
  {
    std::copy_n(transform, std::tuple_size_v<resample::Matrix4>, matrix.emplace().begin());
  }
  return matrix;
}

/// Plans the output's grid, which is empty if the image or the reference is.
resample::OutputGrid GridFor(const cfResampleInput& input, const resample::Settings& settings)
{
  const PointGrid source = ToPointGrid(input.image.grid);
  const std::optional<PointGrid> reference = ReferenceOf(input.reference, settings);
  const bool isEmpty = Count(source.size) == 0 || (reference && Count(reference->size) == 0);
  const auto exact =
    input.keepsSpacing != 0 ? resample::Exact::Spacing : resample::Exact::Alignment;
  return isEmpty ? resample::OutputGrid()
                 : PlanGrid(settings, source, reference, MatrixOf(input.transform), exact);
}

/// The plan for the image's points or cells, with the caller's warp if there is one.
resample::Plan PlanFor(Call& call, const cfResampleInput& input, const resample::OutputGrid& grid)
{
  const bool onCells = input.image.onCells != 0;
  resample::Plan plan{ onCells ? grid.cells : grid.points, {} };
  if (!input.warp.data)
  {
    return plan;
  }
  const ArrayView field = call.Input(input.warp, "warp").Reshaped(grid.grid.size);
  Require(field.Components() <= 3, "The warp has ", field.Components(),
    " components. Give it one for each axis.");
  plan.warp = { field, grid.worldToIndex, onCells };
  if (input.warpHoldsIndices != 0)
  {
    Require(!onCells, "A warp that holds indices needs an image of points. Clear onCells.");
    plan.mapping.first = {};
    plan.mapping.step = { {}, {}, {} };
    plan.warp->toIndex = {};
  }
  return plan;
}

/// Checks and views the output for an input of this type, role and number of components.
WritableArrayView OutputFor(Call& call, const cfArray& output, Int3 size,
  const resample::Settings& settings, cfType type, Role role, int components)
{
  Require(output.data, "The output has no data. Allocate it for the output's grid.");
  if (role == Role::ValidMask)
  {
    return call.Output(output, "output", size, 1, { CF_UINT8, CF_INT8 });
  }
  if (TakesArgmax(settings, role, components))
  {
    const WritableArrayView indices = call.Output(output, "output", size, 1,
      { CF_UINT16, CF_UINT8, CF_INT16, CF_INT32, CF_UINT32, CF_INT64, CF_UINT64 });
    const int bits = Min(8 * static_cast<int>(indices.ValueBytes()), 32);
    Require(components <= Index{ 1 } << (bits - (output.type == CF_INT16 ? 1 : 0)),
      "The output's type cannot number ", components, " components. Give it a wider one.");
    return indices;
  }
  const bool keeps = role == Role::Labels || role == Role::Flags;
  return call.Output(output, "output", size, components,
    { type, keeps ? type : CF_FLOAT32, keeps ? type : CF_FLOAT64 });
}

/// Checks and views one of a mesh's own arrays.
ArrayView PackedOnHost(Call& call, const cfArray& array, const char* name)
{
  const ArrayView view = call.Input(array, name);
  Require(view.location == Location::Host && view.IsPacked() && view.format == ValueFormat::Native,
    "The array ", name, " is strided, on a GPU or in a foreign format. Pack it on the host.");
  return view;
}

Span<const std::uint8_t> Bytes(Call& call, const cfArray& array, const char* name)
{
  Require(!array.data || array.type == CF_UINT8, "The array ", name, " must hold CF_UINT8.");
  return PackedOnHost(call, array, name).Values<std::uint8_t>();
}

/// A caller's mesh, and its survey. Throws an Error if the mesh cannot be sampled.
struct SurveyedMesh
{
  resample::Mesh mesh{ 1 };
  resample::MeshSurvey survey;

  SurveyedMesh(Call& call, const cfCellGrid& given)
  {
    resample::MeshBlock& block = mesh[0];
    if (given.types.data)
    {
      block.types = Bytes(call, given.types, "types");
      block.offsets = PackedOnHost(call, given.offsets, "offsets");
      block.connectivity = PackedOnHost(call, given.connectivity, "connectivity");
    }
    else
    {
      block.kind =
        given.points.data ? resample::BlockKind::Curvilinear : resample::BlockKind::Rectilinear;
      block.grid = ToPointGrid({ { given.size[0], given.size[1], given.size[2] }, {}, {}, {} });
    }
    block.points = PackedOnHost(call, given.points, "points");
    for (std::size_t axis = 0; axis < 3 && block.kind == resample::BlockKind::Rectilinear; ++axis)
    {
      block.coordinates.at(axis) = PackedOnHost(call, given.coordinates[axis], "coordinates");
    }
    block.pointGhosts = Bytes(call, given.blanking.pointGhosts, "pointGhosts");
    block.cellGhosts = Bytes(call, given.blanking.cellGhosts, "cellGhosts");
    block.validPointMask = PackedOnHost(call, given.blanking.validMask, "validMask");
    survey = SurveyMesh(mesh, resample::GatherAlone);
    Require(!survey.problem, survey.problem ? survey.problem : "");
  }
};

template <class T>
Span<T> FlagsOnHost(Call& call, const cfArray& array, const char* name, Int3 size)
{
  const WritableArrayView view =
    call.Output(array, name, size, 1, { std::is_signed_v<T> ? CF_INT8 : CF_UINT8 });
  Require(array.data && view.location == Location::Host && view.IsPacked(), "The array ", name,
    " is absent, strided or on a GPU. Pack it on the host.");
  return view.Values<T>();
}

} // namespace

const cfSettingInfo* cfResampleSettings()
{
  return SettingInfos<resample::Settings>();
}

cfStatus cfResampleGrid(
  const cfResampleInput* input, cfGrid* grid, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      Required(grid, "grid") = FromPointGrid(
        GridFor(Required(input, "input"), call.ReadSettings<resample::Settings>()).grid);
    });
}

cfStatus cfResample(
  const cfResampleInput* input, const cfArray* output, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const auto settings = call.ReadSettings<resample::Settings>();
      const resample::OutputGrid grid = GridFor(Required(input, "input"), settings);
      if (Count(grid.grid.size) == 0)
      {
        return;
      }
      const Role role = RoleOf(input->role);
      const Call::Image image = call.Input(input->image, role != Role::ValidMask);
      image.RequireOneLocation();
      const cfBatch& batch = input->batch;
      Require(
        image.hidden.Empty() || (batch.count <= 1 && image.values.format == ValueFormat::Native),
        "Hidden flags go with neither a batch, 16-bit floats nor the other byte order. Leave them "
        "out.");

      resample::ArrayJob job{ role, PlanFor(call, *input, grid), grid.transform, image.values,
        image.hidden, {} };
      const Int3 size = job.plan.mapping.outputSize;
      job.output = OutputFor(call, Required(output, "output"), size, settings,
        input->image.values.type, job.role, image.values.Components())
                     .Reshaped(size);
      call.RunOnBackend(
        [&](Executor& executor)
        {
          if (batch.count == 0 || batch.count == 1)
          {
            ResampleArray(executor, settings, job);
            return;
          }
          RunBatch(executor, settings, job, { batch.count, batch.inputStride, batch.outputStride });
        });
      if (!job.plan.warp && !resample::Overlaps(grid.points))
      {
        call.Warn(resample::NoOverlapWarning);
      }
    });
}

cfStatus cfResampleMeshGrid(
  const cfResampleMeshInput* input, cfGrid* grid, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const auto settings = call.ReadSettings<resample::Settings>();
      const auto [mesh, survey] = SurveyedMesh(call, Required(input, "input").mesh);
      const double cellSize =
        NeedsCellSize(settings) ? TypicalCellSize(mesh, survey, resample::GatherAlone) : 0;
      const std::optional<PointGrid> reference = ReferenceOf(input->reference, settings);
      Required(grid, "grid") = FromPointGrid(reference && Count(reference->size) == 0
          ? PointGrid()
          : PlanGridOver(settings, survey.bounds, cellSize, reference).grid);
    });
}

cfStatus cfResampleMesh(const cfResampleMeshInput* input, const cfMeshSamples* samples,
  const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const auto settings = call.ReadSettings<resample::Settings>();
      const PointGrid grid = ToPointGrid(Required(samples, "samples").grid);
      if (Count(grid.size) == 0)
      {
        return;
      }
      const SurveyedMesh source(call, Required(input, "input").mesh);
      std::vector<resample::MeshArray> arrays;
      for (int i = 0; i < samples->arrayCount; ++i)
      {
        const cfMeshArray& array = (&Required(samples->arrays, "arrays"))[i];
        const ArrayView values = call.Input(array.values, "values");
        const Role role = RoleOf(array.role);
        Require(role < Role::Flags, "A mesh's array cannot have that role. Set another.");
        arrays.push_back({ { values }, array.onCells != 0, role,
          OutputFor(
            call, array.output, grid.size, {}, array.values.type, role, values.Components()) });
      }
      const auto valid = FlagsOnHost<std::int8_t>(call, samples->validMask, "validMask", grid.size);
      const auto pointGhosts =
        FlagsOnHost<std::uint8_t>(call, samples->pointGhosts, "pointGhosts", grid.size);
      const auto cellGhosts =
        FlagsOnHost<std::uint8_t>(call, samples->cellGhosts, "cellGhosts", grid.CellCounts());
      const resample::MeshTarget target(source.survey, grid, MatrixOf(input->transform));
      bool isAnyValid = false;
      const auto hideInvalid = [&]
      { isAnyValid = resample::HideInvalid(grid.size, valid, pointGhosts, cellGhosts); };
      call.RunOnBackend(
        [&](Executor& executor)
        {
          resample::MeshSampler().Sample(
            executor, settings, source.mesh, target, arrays, valid, {}, hideInvalid);
        });
      if (!isAnyValid)
      {
        call.Warn(resample::NoOverlapWarning);
      }
    });
}
