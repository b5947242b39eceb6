// What the window knows of CUDA Turbopix's image.
#pragma once

#include <pqOutputPort.h>
#include <pqPipelineSource.h>
#include <vtkDataObject.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyHelper.h>
#include <vtkSMProxy.h>

#include <string>

namespace cudafilters
{

inline bool IsTurbopix(const pqPipelineSource* source)
{
  return source && qstrcmp(source->getProxy()->GetXMLName(), "CudaTurbopix") == 0;
}

struct TurbopixOutput
{
  enum Port
  {
    Image,
    Outlines,
    Table
  };

  explicit TurbopixOutput(const pqPipelineSource* filter)
    : data(filter->getOutputPort(Image)->getDataInformation())
    , association(data->GetArrayInformation("Superpixel_Id", vtkDataObject::CELL)
          ? vtkDataObject::CELL
          : vtkDataObject::POINT)
  {
    const char* markers = vtkSMPropertyHelper(filter->getProxy(), "MarkerArrayName").GetAsString();
    isMerged = (markers && *markers != '\0') ||
      vtkSMPropertyHelper(filter->getProxy(), "NumberOfRegions").GetAsInt() > 0;
  }

  bool IsVolume() const
  {
    const double* bounds = data->GetBounds();
    return bounds[0] < bounds[1] && bounds[2] < bounds[3] && bounds[4] < bounds[5];
  }

  /// The name of an array that the outlines and the table go with, such as Region_Id for "Id".
  std::string Name(const char* end) const
  {
    return std::string(isMerged ? "Region_" : "Superpixel_") + end;
  }

  vtkPVArrayInformation* Array(const std::string& name) const
  {
    return data->GetArrayInformation(name.c_str(), association);
  }

  vtkPVDataInformation* data;
  int association;
  bool isMerged = false;
};

} // namespace cudafilters
