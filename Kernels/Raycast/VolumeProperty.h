// A volume's look in the terms of vtkVolumeProperty, and the scene that it gives.
#pragma once

#include "Raycast/TransferFunction.h"
#include "Raycast/Volume.h"

#include <array>
#include <string>
#include <vector>

namespace cudafilters::raycast
{

/// How one component is drawn. An absent colour or opacity is a ramp over the values, as in VTK.
struct ComponentProperty
{
  TransferFunction<Double3> color;
  TransferFunction<double> opacity;
  TransferFunction<double> gradientOpacity;
  double unitDistance = 1; ///< the path length that `opacity` refers to
  Material material;
  float weight = 1; ///< among independent components
};

/// How an array with several components is drawn.
enum class ComponentMode
{
  ByMagnitude,
  One,
  Independent,
  Dependent ///< a value for the colour and one for the opacity, or RGBA
};

struct ComponentChoice
{
  ComponentMode mode = ComponentMode::ByMagnitude;
  int component = 0; ///< for ComponentMode::One
};

/// The most components that a vtkVolumeProperty has settings for.
inline constexpr int MaxComponents = 4;

struct VolumeProperty
{
  /// Only ComponentMode::Independent reads past the first.
  std::array<ComponentProperty, MaxComponents> components;
  ComponentMode mode = ComponentMode::ByMagnitude;
  bool isNearest = false;
  /// If it has entries, Composite takes it in place of the colour and opacity functions. Its ranges
  /// are not read: as in VTK, they are the channels' own, and for the gradient a quarter of the
  /// first channel's.
  Transfer2D transfer2D{};
};

/// The components to load of an array that has `count`. Throws an Error, which starts with
/// `subject`, if the array cannot be drawn in this way.
std::vector<int> ComponentsFor(ComponentChoice choice, int count, const std::string& subject);

/// The value of the brightest colour in an array of RGB or RGBA.
double FullIntensityOf(const ArrayView& array);

/// A scene with the property's transfer functions, materials, channel mode and sampling. In RGBA
/// data, the value `fullIntensity` is the brightest red, green or blue.
Scene SceneOf(
  const VolumeProperty& property, Blend blend, const Volume& volume, double fullIntensity);

} // namespace cudafilters::raycast
