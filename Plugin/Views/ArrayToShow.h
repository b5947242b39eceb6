// The default array to colour a volume by.
#pragma once

#include <vtkDataObject.h>
#include <vtkDataSetAttributes.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkPVDataSetAttributesInformation.h>

#include <string>

namespace cudafilters
{

struct ArrayToShow
{
  vtkPVArrayInformation* array; ///< null if there is none
  int association;
};

/// Chooses the active point scalars, or else the first named numeric point array that is neither
/// ids nor VTK's own. If the points have neither, it tries the cells in the same way.
inline ArrayToShow ChooseArrayToShow(vtkPVDataInformation* data)
{
  for (const int association : { vtkDataObject::POINT, vtkDataObject::CELL })
  {
    vtkPVDataSetAttributesInformation* arrays = data->GetAttributeInformation(association);
    if (vtkPVArrayInformation* scalars =
          arrays->GetAttributeInformation(vtkDataSetAttributes::SCALARS))
    {
      return { scalars, association };
    }
    for (int i = 0; i < arrays->GetNumberOfArrays(); ++i)
    {
      vtkPVArrayInformation* array = arrays->GetArrayInformation(i);
      const std::string name = array->GetName() ? array->GetName() : "";
      // Names such as vtkGhostType and vtkValidPointMask are VTK's own bookkeeping.
      const bool isIds = array == arrays->GetAttributeInformation(vtkDataSetAttributes::GLOBALIDS);
      if (array->GetDataType() != VTK_STRING && !isIds && !name.empty() &&
        name.rfind("vtk", 0) != 0)
      {
        return { array, association };
      }
    }
  }
  return {};
}

} // namespace cudafilters
