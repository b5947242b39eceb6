// What a picture depends on, apart from the volume's values.
#pragma once

#include "Core/Statistics.h"
#include "Core/Vector.h"

#include <vector>

namespace cudafilters::raycast
{

struct alignas(4 * sizeof(float)) Color
{
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 0;
};

/// Sample (i, j, k) lies at origin + axes · (i, j, k).
struct Placement
{
  Double3 origin;
  Matrix3<double> axes;
  bool cellCentred = false; ///< the volume reaches half a sample beyond its outer samples
};

struct Camera
{
  Double3 position{ 0, 0, 1 };
  Double3 focalPoint;
  Double3 viewUp{ 0, 1, 0 };
  bool parallel = false;
  double viewAngle = 30;    ///< in perspective: degrees from the picture's bottom to its top
  double parallelScale = 1; ///< in parallel: half the picture's height, in world units
};

/// Colours and opacities at evenly spread values. Beyond the range, its ends hold.
struct TransferFunction
{
  Range range;
  std::vector<Color> entries; ///< at least two; straight alpha
  double unitDistance = 1;    ///< the length of material that has an entry's opacity
};

/// Phong's coefficients, for a white light at the eye.
struct Material
{
  bool shaded = false;
  float ambient = 0.1F;
  float diffuse = 0.7F;
  float specular = 0.2F;
  float specularPower = 10;
};

struct Scene
{
  Placement placement;
  Camera camera;
  TransferFunction transfer;
  Material material;
  bool linear = true;        ///< interpolate between samples, or else take the nearest
  double sampleDistance = 0; ///< in world units; 0 stands for half the finest spacing
  int width = 0;
  int height = 0;
};

} // namespace cudafilters::raycast
