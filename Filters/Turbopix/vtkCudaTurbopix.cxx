#include "vtkCudaTurbopix.h"

#include "CellsAroundPoints.h"
#include "Common/Arrays.h"
#include "Common/ImageRequests.h"
#include "Common/InputStamp.h"
#include "SuperpixelOutputs.h"
#include "Superpixels.h"

#include "Core/Error.h"

#include <vtkCompositeDataSet.h>
#include <vtkImageData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkObjectFactory.h>
#include <vtkPolyData.h>
#include <vtkStreamingDemandDrivenPipeline.h>
#include <vtkTable.h>

vtkStandardNewMacro(vtkCudaTurbopix);

namespace
{

using namespace cudafilters;

LeafTypes Types()
{
  return ImageLeafTypes({ VTK_IMAGE_DATA, VTK_POLY_DATA, VTK_TABLE, VTK_TABLE });
}

/// The array that will be segmented, as far as RequestInformation can know it. If the input's
/// arrays are not available yet, the result says only whether cell data was asked for.
ChosenArray PredictInputArray(vtkCudaTurbopix* filter, vtkInformation* input)
try
{
  vtkImageData* image = UpdateInputEarly(input, filter->GetController());
  const int wanted = filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_ASSOCIATION());
  return image ? ChooseArray(filter, image)
               : ChosenArray{ nullptr, wanted == vtkDataObject::FIELD_ASSOCIATION_CELLS, {} };
}
catch (const Error&)
{
  return {}; // RequestData will meet the same error, and report it
}

/// Sets the pipeline information in which the image output differs from the input: the type of its
/// active scalars and, with IdsAsCellData, its geometry.
void SetImageOutputInformation(
  vtkCudaTurbopix* filter, vtkInformation* input, vtkInformation* output)
{
  const char* name = filter->GetInputArrayInformation(0)->Get(vtkDataObject::FIELD_NAME());
  const bool isNamed = name && *name != '\0';
  const bool makesCells = filter->GetIdsAsCellData() && !GeometryOf(input).IsEmpty();
  const ChosenArray source =
    isNamed || makesCells ? PredictInputArray(filter, input) : ChosenArray{};
  if (source.onCells)
  {
    return;
  }
  if (isNamed && source.array)
  {
    // The means become the active scalars, with the type of the array that is read.
    vtkDataObject::SetPointDataActiveScalarInfo(
      output, StoredType(source.array), source.array->GetNumberOfComponents());
  }
  if (makesCells)
  {
    const ImageGeometry points = BestKnownGeometryOf(input);
    SetGeometry(output, CellsAroundPoints(points, NonFlatAxes(points.extent)));
  }
}

/// The stamps and the extents of this rank's pieces.
std::vector<double> StampOfPieces(vtkCudaTurbopix* filter, const Request& request)
{
  std::vector<double> stamp{ static_cast<double>(request.Piece().pieces) };
  for (vtkImageData* piece :
    vtkCompositeDataSet::GetDataSets<vtkImageData>(vtkDataObject::GetData(request.inputs[0])))
  {
    const InputStamp own = StampOf(filter, 0, piece);
    stamp.insert(stamp.end(), own.begin(), own.end());
    stamp.insert(stamp.end(), piece->GetExtent(), piece->GetExtent() + 6);
  }
  return stamp;
}

} // namespace

/// The superpixels of the last run, which serve the next if only NumberOfRegions has changed.
struct vtkCudaTurbopix::Cache
{
  std::vector<double> stamp;
  bool isStale = true;
  Segmentations segmentations;
};

vtkCudaTurbopix::vtkCudaTurbopix()
  : Kept(std::make_unique<Cache>())
{
  this->SetNumberOfOutputPorts(4);
  this->RunReport->AttachTo(this);
}

vtkCudaTurbopix::~vtkCudaTurbopix() = default;

void vtkCudaTurbopix::Modified()
{
  this->Kept->isStale = true;
  this->Superclass::Modified();
}

void vtkCudaTurbopix::SetNumberOfRegions(int regions)
{
  if (regions != this->NumberOfRegions)
  {
    this->NumberOfRegions = regions;
    this->Superclass::Modified();
  }
}

void vtkCudaTurbopix::SetArrayName(std::string& member, const char* name)
{
  if (const std::string wanted = name ? name : ""; wanted != member)
  {
    member = wanted;
    this->Modified();
  }
}

void vtkCudaTurbopix::SetMarkerArrayName(const char* name)
{
  this->SetArrayName(this->MarkerArrayName, name);
}

const char* vtkCudaTurbopix::GetMarkerArrayName()
{
  return this->MarkerArrayName.empty() ? nullptr : this->MarkerArrayName.c_str();
}

void vtkCudaTurbopix::SetMaskArrayName(const char* name)
{
  this->SetArrayName(this->MaskArrayName, name);
}

const char* vtkCudaTurbopix::GetMaskArrayName()
{
  return this->MaskArrayName.empty() ? nullptr : this->MaskArrayName.c_str();
}

void vtkCudaTurbopix::SetChannelWeights(const std::vector<double>& weights)
{
  if (weights != this->ChannelWeights)
  {
    this->ChannelWeights = weights;
    this->Modified();
  }
}

void vtkCudaTurbopix::AddChannelWeight(double weight)
{
  this->ChannelWeights.push_back(weight);
  this->Modified();
}

vtkPolyData* vtkCudaTurbopix::GetOutlines()
{
  return vtkPolyData::SafeDownCast(this->GetOutputDataObject(OutlinesPort));
}

vtkTable* vtkCudaTurbopix::GetTable()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(TablePort));
}

vtkTable* vtkCudaTurbopix::GetAdjacency()
{
  return vtkTable::SafeDownCast(this->GetOutputDataObject(AdjacencyPort));
}

int vtkCudaTurbopix::FillInputPortInformation(int /*port*/, vtkInformation* information)
{
  return AcceptAnyData(information);
}

int vtkCudaTurbopix::FillOutputPortInformation(int /*port*/, vtkInformation* information)
{
  information->Set(vtkDataObject::DATA_TYPE_NAME(), "vtkDataObject");
  return 1;
}

vtkTypeBool vtkCudaTurbopix::ProcessRequest(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  return request->Has(vtkDemandDrivenPipeline::REQUEST_DATA_OBJECT())
    ? CreateOutputs(Types(), { request, inputs, outputs })
    : this->Superclass::ProcessRequest(request, inputs, outputs);
}

int vtkCudaTurbopix::RequestInformation(
  vtkInformation* request, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  this->Superclass::RequestInformation(request, inputs, outputs);
  for (const int port : { OutlinesPort, TablePort, AdjacencyPort })
  {
    outputs->GetInformationObject(port)->Remove(vtkStreamingDemandDrivenPipeline::WHOLE_EXTENT());
  }
  SetImageOutputInformation(
    this, inputs[0]->GetInformationObject(0), outputs->GetInformationObject(0));
  return 1;
}

int vtkCudaTurbopix::RequestUpdateExtent(
  vtkInformation* /*request*/, vtkInformationVector** inputs, vtkInformationVector* /*outputs*/)
{
  return RequestWholeImage(inputs[0]);
}

int vtkCudaTurbopix::RequestData(
  vtkInformation* information, vtkInformationVector** inputs, vtkInformationVector* outputs)
{
  const Request request{ information, inputs, outputs };
  Cache& cache = *this->Kept;
  const std::vector<double> stamp = StampOfPieces(this, request);
  if (cache.isStale || stamp != cache.stamp)
  {
    cache = { stamp, false, {} };
  }
  RegionCounts counts;
  this->ErrorCode = RunGuarded(this, request,
    [&](Run& run)
    { counts = SegmentBlocks(run, this, BlocksOf(Types(), request, run), cache.segmentations); });
  this->NumberOfOutputSuperpixels = counts.superpixels;
  this->NumberOfOutputRegions = counts.regions;
  return 1;
}

void vtkCudaTurbopix::PrintSelf(ostream& os, vtkIndent indent)
{
  this->Superclass::PrintSelf(os, indent);
  os << indent << "Backend: " << this->Backend << "\n";
  os << indent << "Method: " << this->Method << "\n";
  os << indent << "NumberOfSuperpixels: " << this->NumberOfSuperpixels << "\n";
  os << indent << "NumberOfRegions: " << this->NumberOfRegions << "\n";
  os << indent << "MarkerArrayName: " << this->MarkerArrayName << "\n";
  os << indent << "Compactness: " << this->Compactness << "\n";
  os << indent << "Smoothing: " << this->Smoothing << "\n";
  os << indent << "MaskArrayName: " << this->MaskArrayName << "\n";
  os << indent << "BackgroundThreshold: " << this->BackgroundThreshold << "\n";
  os << indent << "ConvertToLab: " << this->ConvertToLab << "\n";
  os << indent << "EqualizeChannels: " << this->EqualizeChannels << "\n";
  for (const double weight : this->ChannelWeights)
  {
    os << indent << "ChannelWeight: " << weight << "\n";
  }
  os << indent << "StartLabel: " << this->StartLabel << "\n";
  os << indent << "IdType: " << this->IdType << "\n";
  os << indent << "IdsAsCellData: " << this->IdsAsCellData << "\n";
  os << indent << "ComputeOutlines: " << this->ComputeOutlines << "\n";
  os << indent << "ComputeTable: " << this->ComputeTable << "\n";
  os << indent << "ComputeAdjacency: " << this->ComputeAdjacency << "\n";
  os << indent << "ComputeColors: " << this->ComputeColors << "\n";
  os << indent << "Alpha: " << this->Alpha << "\n";
  os << indent << "Beta: " << this->Beta << "\n";
  os << indent << "MaximumIterations: " << this->MaximumIterations << "\n";
  os << indent << "NumberOfOutputSuperpixels: " << this->NumberOfOutputSuperpixels << "\n";
  os << indent << "NumberOfOutputRegions: " << this->NumberOfOutputRegions << "\n";
}
