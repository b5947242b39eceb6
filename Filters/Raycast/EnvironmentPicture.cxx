#include "EnvironmentPicture.h"

#include "Common/Arrays.h"

#include "Core/Error.h"
#include "Raycast/EnvironmentMap.h"

#include <vtkImageData.h>
#include <vtkPointData.h>
#include <vtkTexture.h>

namespace cudafilters
{

vtkMTimeType ModifiedTimeOf(vtkTexture* texture)
{
  if (!texture)
  {
    return 0;
  }
  return texture->GetInput() ? std::max({ texture->GetMTime(), texture->GetInput()->GetMTime(),
                                 texture->GetInputAlgorithm()->GetMTime() })
                             : texture->GetMTime();
}

std::shared_ptr<const raycast::EnvironmentMap> EnvironmentPicture::MapOf(
  vtkTexture* texture, raycast::LightingModel model)
{
  if (!texture || model != raycast::LightingModel::PathTraced)
  {
    return nullptr;
  }
  if (texture->GetNumberOfInputConnections(0) > 0)
  {
    texture->GetInputAlgorithm()->Update();
  }
  if (const decltype(key_) key{ texture, ModifiedTimeOf(texture) }; key != key_)
  {
    vtkImageData* image = texture->GetInput();
    vtkDataArray* colors = image ? image->GetPointData()->GetScalars() : nullptr;
    Require(
      colors && colors->GetNumberOfTuples() == image->GetNumberOfPoints() && !texture->GetCubeMap(),
      "The environment texture is a cube map, or has no picture. Give an equirectangular one.");
    const InputArray values(colors);
    const int* size = image->GetDimensions();
    map_ = raycast::MakeEnvironmentMap(values.View().Reshaped({ size[0], size[1], size[2] }));
    key_ = key;
  }
  return map_;
}

} // namespace cudafilters
