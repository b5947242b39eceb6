#include "vtkCudaResample.h"

#include "Private/ImageRequests.h"
#include "Private/Mosaic.h"
#include "Private/ResamplePart.h"
#include "Private/RunGuarded.h"

#include "Core/Error.h"

#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkLinearTransform.h>
#include <vtkObjectFactory.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <algorithm>

vtkStandardNewMacro(vtkCudaResample);

namespace
{

using namespace cudafilters;

using Pipeline = vtkStreamingDemandDrivenPipeline;

constexpr int ReferencePort = 1;

static_assert(
  static_cast<int>(resample::Kernel::Lanczos) == vtkCudaResample::INTERPOLATION_LANCZOS);
static_assert(static_cast<int>(resample::Border::Repeat) == vtkCudaResample::BORDER_REPEAT);

/// Null unless the method is Reference and there is one.
vtkInformation* ReferenceOf(vtkCudaResample* filter, vtkInformationVector** inputs)
{
  return filter->GetResizeMethod() == vtkCudaResample::RESIZE_REFERENCE
    ? inputs[ReferencePort]->GetInformationObject(0)
    : nullptr;
}

/// Lets the sources tell their true geometry, where the result's size or samples depend on it.
void LearnGeometries(vtkCudaResample* filter, vtkInformationVector** inputs)
{
  const int method = filter->GetResizeMethod();
  const bool countsSamples = !filter->GetAxisAligned() && !filter->GetTransform() &&
    (method == vtkCudaResample::RESIZE_MAGNIFICATION_FACTORS ||
      method == vtkCudaResample::RESIZE_OUTPUT_DIMENSIONS);
  for (vtkInformation* input : { inputs[0]->GetInformationObject(0), ReferenceOf(filter, inputs) })
  {
    if (input && !countsSamples && MayBeUnannounced(GeometryOf(input)))
    {
      Peek(input);
    }
  }
}

/// None for bad input or settings, which RequestData will meet again and report.
std::optional<ResampleGrid> AnnouncedGrid(vtkCudaResample* filter, vtkInformationVector** inputs)
try
{
  const ImageGeometry input = KnownGeometryOf(inputs[0]->GetInformationObject(0));
  vtkInformation* information = ReferenceOf(filter, inputs);
  const auto reference = information ? std::optional(KnownGeometryOf(information)) : std::nullopt;
  return input.IsEmpty() || (reference && reference->IsEmpty())
    ? std::nullopt
    : std::optional(PlanGrid(filter, input, reference));
}
catch (const Error&)
{
  return {};
}

std::vector<vtkImageData*> PiecesOf(vtkInformation* input)
{
  vtkImageData* image = vtkImageData::GetData(input);
  return image && image->GetNumberOfPoints() > 0 ? std::vector{ image } : std::vector<vtkImageData*>();
}

/// That of the whole image, of which this process may hold a part.
ImageGeometry WholeGeometryOf(vtkInformation* input, const Mosaic& pieces)
{
  const ImageGeometry announced = GeometryOf(input);
  ImageGeometry geometry = pieces.Tiles().empty() ? announced : pieces.Geometry();
  geometry.extent = Contains(announced.extent, geometry.extent) ? announced.extent : geometry.extent;
  return geometry;
}

/// What the pipeline asks for. That is all, if the grid turns out other than it was announced.
ImageExtent WantedOf(vtkInformation* output, const ResampleGrid& grid)
{
  ImageExtent wanted = grid.geometry.extent;
  if (GeometryOf(output).extent == wanted)
  {
    output->Get(Pipeline::UPDATE_EXTENT(), wanted.data());
  }
  return Intersection(wanted, grid.geometry.extent);
}

/// So that all ranks take the result for complete, whatever each of them had announced.
void CorrectAnnouncement(vtkInformation* output, const ImageGeometry& geometry)
{
  if (GeometryOf(output).extent != geometry.extent)
  {
    SetGeometry(output, geometry);
    output->Set(Pipeline::UPDATE_EXTENT(), geometry.extent.data(), 6);
    if (output->Has(vtkDataObject::ALL_PIECES_EXTENT()))
    {
      output->Set(vtkDataObject::ALL_PIECES_EXTENT(), geometry.extent.data(), 6);
    }
  }
}

/// An image that contains the extent: the input itself, or one made from all ranks' pieces.
vtkSmartPointer<vtkImageData> Obtain(
  const Ranks& ranks, vtkInformation* input, const Mosaic& pieces, const ImageExtent& needed)
{
  vtkImageData* image = vtkImageData::GetData(input);
  if (ranks.Count() > 1)
  {
    return pieces.Fetch({ needed })[0];
  }
  if (!Contains(ExtentOf(image), needed))
  {
    image = UpdateNow(input, needed); // the geometry has changed since the request
  }
  Require(image && Contains(ExtentOf(image), needed),
    "The source gave less of the image than it announced. Correct its whole extent.");
  return image;
}

ArraySettings SettingsOf(vtkCudaResample* filter)
{
  const int type = filter->GetOutputScalarType();
  Require(type == vtkCudaResample::OUTPUT_TYPE_INPUT || type == VTK_FLOAT || type == VTK_DOUBLE,
    "OutputScalarType is ", type, ". Set it to the input's type, VTK_FLOAT or VTK_DOUBLE.");
  ArraySettings settings{ { static_cast<resample::Kernel>(filter->GetInterpolationMode()),
                            filter->GetCubicA(), filter->GetPrefilter(), filter->GetAntialiasing(),
                            static_cast<resample::Border>(filter->GetBorderMode()) },
    filter->GetFillValue(), type, {} };
  for (int i = 0; i < filter->GetNumberOfLabelArrays(); ++i)
  {
    settings.labels.emplace_back(filter->GetLabelArray(i));
  }
  return settings;
}

template <class T>
void PrintTriple(ostream& os, vtkIndent indent, const char* name, const T* values)
{
  os << indent << name << ": " << values[0] << " " << values[1] << " " << values[2] << "\n";
}

} // namespace

vtkCudaResample::vtkCudaResample()
{
  this->SetNumberOfInputPorts(2);
}

vtkCudaResample::~vtkCudaResample() = default;

void vtkCudaResample::SetReferenceData(vtkImageData* reference)
{
  this->SetInputData(ReferencePort, reference);
}

void vtkCudaResample::SetReferenceConnection(vtkAlgorithmOutput* reference)
{
  this->SetInputConnection(ReferencePort, reference);
}

void vtkCudaResample::SetTransform(vtkLinearTransform* transform)
{
  vtkSetSmartPointerBodyMacro(Transform, vtkLinearTransform, transform);
}

vtkLinearTransform* vtkCudaResample::GetTransform()
{
  return this->Transform;
}

void vtkCudaResample::AddLabelArray(const char* name)
{
  if (name && *name != '\0' &&
    std::count(this->LabelArrays.begin(), this->LabelArrays.end(), name) == 0)
  {
    this->LabelArrays.emplace_back(name);
    this->Modified();
  }
}

void vtkCudaResample::ClearLabelArrays()
{
  if (!this->LabelArrays.empty())
  {
    this->LabelArrays.clear();
    this->Modified();
  }
}

int vtkCudaResample::GetNumberOfLabelArrays()
{
  return static_cast<int>(this->LabelArrays.size());
}

const char* vtkCudaResample::GetLabelArray(int index)
{
  return index >= 0 && index < this->GetNumberOfLabelArrays() ? this->LabelArrays[index].c_str()
                                                              : nullptr;
}

vtkMTimeType vtkCudaResample::GetMTime()
{
  return std::max(this->Superclass::GetMTime(), this->Transform ? this->Transform->GetMTime() : 0);
}

int vtkCudaResample::FillInputPortInformation(int port, vtkInformation* information)
{
  information->Set(vtkAlgorithm::INPUT_IS_OPTIONAL(), port == ReferencePort ? 1 : 0);
  return this->Superclass::FillInputPortInformation(port, information);
}

int vtkCudaResample::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  this->Superclass::RequestInformation(request, inputs, outputs);
  vtkInformation* output = outputs->GetInformationObject(0);
  LearnGeometries(this, inputs);
  const std::optional<ResampleGrid> grid = AnnouncedGrid(this, inputs);
  SetGeometry(output, grid ? grid->geometry : ImageGeometry{});
  if (this->OutputScalarType == VTK_FLOAT || this->OutputScalarType == VTK_DOUBLE)
  {
    vtkDataObject::SetPointDataActiveScalarInfo(output, this->OutputScalarType, -1);
  }
  return 1;
}

int vtkCudaResample::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  RequestWholeImage(inputs[0]);
  RequestWholeImage(inputs[ReferencePort]);
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  vtkInformation* output = outputs->GetInformationObject(0);
  const PieceRequest asked(output);
  // Ranks each read their own share, and then hand each other what they need.
  if (!vtkImageData::GetData(input) || Ranks(asked).Count() > 1)
  {
    return 1;
  }
  if (vtkInformation* reference = ReferenceOf(this, inputs))
  {
    RequestExtent(reference, GeometryOf(reference).extent);
  }
  try
  {
    if (const std::optional<ResampleGrid> grid = AnnouncedGrid(this, inputs))
    {
      const ResamplePart part(SettingsOf(this), *grid, KnownGeometryOf(input).extent,
        PieceOf(WantedOf(output, *grid), asked.piece, asked.pieces, asked.ghostLayers));
      RequestExtent(input, Intersection(part.NeededInput(), GeometryOf(input).extent));
    }
  }
  catch (const Error&)
  {
    RequestWholeImage(inputs[0]); // RequestData will meet it again, and report it
  }
  return 1;
}

int vtkCudaResample::RequestData(
  vtkInformation* information, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  vtkInformation* input = inputs[0]->GetInformationObject(0);
  vtkInformation* port = outputs->GetInformationObject(0);
  return RunGuarded(this, { information, inputs, outputs },
    [&](Run& run)
    {
      const Ranks& ranks = run.Peers();
      const Mosaic pieces(ranks, PiecesOf(input));
      std::optional<ImageGeometry> reference;
      if (vtkInformation* other = ReferenceOf(this, inputs))
      {
        Require(vtkImageData::GetData(other), "The reference is no single image. Extract one first.");
        reference = WholeGeometryOf(other, Mosaic(ranks, PiecesOf(other)));
      }
      if (pieces.Tiles().empty() || (reference && reference->IsEmpty()))
      {
        return;
      }
      const ImageGeometry whole = WholeGeometryOf(input, pieces);
      const ResampleGrid grid = PlanGrid(this, whole, reference);
      const PieceRequest asked(port);
      const ImageExtent wanted = WantedOf(port, grid);
      const ImageExtent extent = PieceOf(wanted, asked.piece, asked.pieces, asked.ghostLayers);
      CorrectAnnouncement(port, grid.geometry);

      const ResamplePart part(SettingsOf(this), grid, whole.extent, extent);
      const auto source = Obtain(ranks, input, pieces, part.NeededInput());
      vtkImageData* output = vtkImageData::GetData(port);
      if (!IsEmpty(extent))
      {
        run.OnBackend([&](Executor& executor) { part.Compute(executor, source, output); });
      }
      if (ImageExtent owned = PieceOf(wanted, asked.piece, asked.pieces, 0); owned != extent)
      {
        output->GenerateGhostArray(owned.data());
      }
      if (ranks.Own() == 0 && !resample::Overlaps(grid.points))
      {
        vtkWarningMacro("The output's grid does not overlap the image, so it holds only FillValue. "
                        "Check the origins and the Transform.");
      }
    });
}

void vtkCudaResample::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "ResizeMethod: " << this->ResizeMethod << "\n";
  PrintTriple(os, indent, "MagnificationFactors", this->MagnificationFactors);
  PrintTriple(os, indent, "OutputDimensions", this->OutputDimensions);
  PrintTriple(os, indent, "OutputSpacing", this->OutputSpacing);
  os << indent << "Alignment: " << this->Alignment << "\n";
  os << indent << "AxisAligned: " << this->AxisAligned << "\n";
  os << indent << "Transform: " << this->Transform.Get() << "\n";
  os << indent << "FillValue: " << this->FillValue << "\n";
  os << indent << "InterpolationMode: " << this->InterpolationMode << "\n";
  os << indent << "CubicA: " << this->CubicA << "\n";
  os << indent << "Prefilter: " << this->Prefilter << "\n";
  os << indent << "Antialiasing: " << this->Antialiasing << "\n";
  os << indent << "BorderMode: " << this->BorderMode << "\n";
  os << indent << "OutputScalarType: " << this->OutputScalarType << "\n";
  for (const std::string& name : this->LabelArrays)
  {
    os << indent << "LabelArray: " << name << "\n";
  }
}
