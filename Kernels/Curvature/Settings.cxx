#include "Curvature/Settings.h"

namespace cudafilters::curvature
{
namespace
{

constexpr const char* DegreeCure = "Set it to 2, 3 or 4, or to 0 for automatic.";
constexpr const char* LengthCure = "Set it to a positive length, or to 0 for automatic.";

} // namespace

const SettingTable<Settings>& Settings::Table()
{
  static const SettingTable<Settings> table{
    { "Method", &Settings::method, { "Fit", "Discrete", "VTK" } },
    { "CurvatureType", &Settings::curvatureType, { "Gaussian", "Mean", "Maximum", "Minimum" } },
    { "InvertMeanCurvature", &Settings::insideOut },
    { "Degree", &Settings::degree, Range{ 0, 4 }, DegreeCure },
    { "NumberOfNeighbors", &Settings::neighbors, Range{ 0, MaxFitPoints - 1 } },
    { "Radius", &Settings::radius, Range{ 0, LargestNumber }, LengthCure },
    { "FeatureAngle", &Settings::featureAngle, Range{ 0, NoFeatureAngle },
      "Set it between 0 and 180 degrees." },
    { "MergePoints", &Settings::mergePoints },
    { "Tolerance", &Settings::tolerance, Range{ 0, LargestNumber }, LengthCure },
    { "AutoOrient", &Settings::autoOrient },
  };
  return table;
}

void RequireValid(const Settings& settings)
{
  if (settings.method == Method::Fit)
  {
    RequireInRange(settings, { "Degree", "Radius", "Tolerance" });
    Require(settings.degree != 1, "Degree is 1. ", DegreeCure);
    const int degree = Max(settings.degree, 2);
    const int minNeighbors = (degree + 1) * (degree + 2) / 2 - 1;
    const int count = settings.neighbors;
    Require(count == 0 || settings.radius > 0 || (count >= minNeighbors && count < MaxFitPoints),
      "NumberOfNeighbors is ", count, ". Set it between ", minNeighbors, " and ", MaxFitPoints - 1,
      " for this degree, or to 0 for automatic; for a wider fit, set Radius.");
  }
  if (settings.method != Method::Vtk)
  {
    RequireInRange(settings, { "FeatureAngle" });
  }
}

} // namespace cudafilters::curvature
