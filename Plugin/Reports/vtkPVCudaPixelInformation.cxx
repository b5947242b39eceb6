#include "vtkPVCudaPixelInformation.h"

#include "Messages.h"

#include <vtkAlgorithm.h>
#include <vtkCompositeDataSet.h>
#include <vtkDataArray.h>
#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkMultiProcessStream.h>
#include <vtkObjectFactory.h>

#include <algorithm>
#include <cmath>
#include <optional>

vtkStandardNewMacro(vtkPVCudaPixelInformation);

namespace
{

/// The id of the point that is nearest to `position`, or of the cell around it.
std::optional<vtkIdType> PixelAt(vtkImageData* image, const double* position, bool onCells)
{
  // A slice of cells lies on their lower faces, which rounding must not put in the cells below.
  constexpr double tolerance = 1e-4;
  std::array<double, 3> place{};
  image->TransformPhysicalPointToContinuousIndex(position, place.data());
  std::array<int, 3> index{};
  for (std::size_t axis = 0; axis < index.size(); ++axis)
  {
    const int first = image->GetExtent()[2 * axis];
    const int last = image->GetExtent()[2 * axis + 1];
    const double reach = onCells ? tolerance : 0.5;
    if (first < last && !(place[axis] >= first - reach && place[axis] <= last + reach))
    {
      return {};
    }
    index[axis] = static_cast<int>(std::max<double>(
      first, std::min<double>(std::floor(place[axis] + reach), last - (onCells ? 1 : 0))));
  }
  return onCells ? image->ComputeCellId(index.data()) : image->ComputePointId(index.data());
}

} // namespace

void vtkPVCudaPixelInformation::CopyFromObject(vtkObject* object)
{
  const auto& [name, association, position] = this->Selected;
  auto* source = vtkAlgorithm::SafeDownCast(object);
  this->IsFound = false;
  for (vtkImageData* image : vtkCompositeDataSet::GetDataSets<vtkImageData>(
         source ? source->GetOutputDataObject(0) : nullptr))
  {
    vtkDataArray* values = image->GetAttributes(association)->GetArray(name.c_str());
    if (const std::optional<vtkIdType> pixel = values
        ? PixelAt(image, position.data(), association == vtkDataObject::CELL)
        : std::nullopt)
    {
      this->IsFound = true;
      this->Value = values->GetComponent(*pixel, 0);
    }
  }
}

void vtkPVCudaPixelInformation::AddInformation(vtkPVInformation* other)
{
  if (const auto* added = vtkPVCudaPixelInformation::SafeDownCast(other); added->IsFound)
  {
    this->IsFound = true;
    this->Value = added->Value;
  }
}

void vtkPVCudaPixelInformation::CopyToStream(vtkClientServerStream* stream)
{
  stream->Reset();
  cudafilters::WriteMessage(stream, this->IsFound, this->Value);
}

void vtkPVCudaPixelInformation::CopyFromStream(const vtkClientServerStream* stream)
{
  cudafilters::ReadMessage(stream, 0, this->IsFound, this->Value);
}

void vtkPVCudaPixelInformation::CopyParametersToStream(vtkMultiProcessStream& stream)
{
  const auto& [name, association, position] = this->Selected;
  stream << name << association << position[0] << position[1] << position[2];
}

void vtkPVCudaPixelInformation::CopyParametersFromStream(vtkMultiProcessStream& stream)
{
  auto& [name, association, position] = this->Selected;
  stream >> name >> association >> position[0] >> position[1] >> position[2];
}
