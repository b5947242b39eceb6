/**
 * @file vtkCudaRaycastSettings.h
 * @brief The members that vtkCudaVolumeRaycast and vtkCudaVolumeMapper share.
 *
 * - `SampleDistance` is the step along a ray, in the data's units. The default, 0, stands for half
 *   the finest spacing.
 * - `Sampling` is Property, the default, for the volume property's nearest or linear interpolation,
 *   or Cubic for Catmull and Rom's spline.
 * - `IsoValues` are the surfaces of the IsoSurface blend mode. Without any, the default, those of
 *   the volume property are used.
 * - `Traversal` is Auto (the default), Rays or Slabs. Slabs take the gradients for shading from
 *   neighbouring rays; a frame that they do not cover takes Rays. `GetTraversalUsed()` tells which
 *   the last frame took.
 * - `PreIntegration` classifies each step by all the values between its ends, so that a thin layer
 *   is not missed. The default is off.
 * - `Jitter` shifts each ray's steps by a fixed function of its pixel, which trades rings for
 *   noise. The default is off.
 * - `CutAway` has the clipping planes remove only the wedge that each of them would. The default is
 *   off.
 * - `GradientOpacity` holds pairs of a gradient's magnitude and a factor on the opacity. Without
 *   any, the default, the volume property's function is used.
 * - `ChannelColors` holds red, green and blue for each component of the array, and `ChannelWindows`
 *   a low and a high value for each or for all, where 0 and 0 stand for the component's range. With
 *   either, up to eight components glow in their own colours, and the volume property's functions
 *   are not used.
 * - `LabelArrayName` names an array of labels to lay over the volume. `LabelColors` holds a label
 *   and its red, green and blue, and so on; `LabelOpacities` holds a label and its opacity. Other
 *   labels get a colour of their own and `LabelOpacity`, by default 0.5, but label 0 is clear. The
 *   last three also apply to an array that is drawn with a categorical colour map.
 * - `MeshResolution` is the number of samples along x, y and z for data that is not one image. The
 *   default is 256 each.
 */

#ifndef vtkCudaRaycastSettings_h
#define vtkCudaRaycastSettings_h

#include <string> // for the member
#include <vector> // for the members

/// Defines Set, Get and Clear methods for a member that is a list of numbers.
#define vtkCudaNumberListMacro(name)                                                               \
  void Set##name(const std::vector<double>& numbers)                                               \
  {                                                                                                \
    if (this->name != numbers)                                                                     \
    {                                                                                              \
      this->name = numbers;                                                                        \
      this->Modified();                                                                            \
    }                                                                                              \
  }                                                                                                \
  std::vector<double> Get##name()                                                                  \
  {                                                                                                \
    return this->name;                                                                             \
  }                                                                                                \
  void Clear##name()                                                                               \
  {                                                                                                \
    this->Set##name({});                                                                           \
  }

#define vtkCudaRaycastSettingsMacro()                                                              \
private:                                                                                           \
  double SampleDistance = 0;                                                                       \
  int Sampling = SAMPLING_PROPERTY;                                                                \
  std::vector<double> IsoValues;                                                                   \
  int Traversal = TRAVERSAL_AUTO;                                                                  \
  int TraversalUsed = TRAVERSAL_AUTO;                                                              \
  bool PreIntegration = false;                                                                     \
  bool Jitter = false;                                                                             \
  bool CutAway = false;                                                                            \
  std::vector<double> GradientOpacity;                                                             \
  std::vector<double> ChannelColors;                                                               \
  std::vector<double> ChannelWindows;                                                              \
  std::string LabelArrayName;                                                                      \
  std::vector<double> LabelColors;                                                                 \
  std::vector<double> LabelOpacities;                                                              \
  double LabelOpacity = 0.5;                                                                       \
  int MeshResolution[3] = { 256, 256, 256 };                                                       \
                                                                                                   \
  void AppendTo(std::vector<double>& list, const std::vector<double>& numbers)                     \
  {                                                                                                \
    list.insert(list.end(), numbers.begin(), numbers.end());                                       \
    this->Modified();                                                                              \
  }                                                                                                \
                                                                                                   \
  void Rename(std::string& member, const char* name)                                               \
  {                                                                                                \
    if (member != (name ? name : ""))                                                              \
    {                                                                                              \
      member = name ? name : "";                                                                   \
      this->Modified();                                                                            \
    }                                                                                              \
  }                                                                                                \
                                                                                                   \
  static void PrintList(                                                                           \
    ostream& os, vtkIndent indent, const char* name, const std::vector<double>& list)              \
  {                                                                                                \
    os << indent << name << ":";                                                                   \
    for (const double number : list)                                                               \
    {                                                                                              \
      os << " " << number;                                                                         \
    }                                                                                              \
    os << "\n";                                                                                    \
  }                                                                                                \
                                                                                                   \
  void PrintRaycastSettings(ostream& os, vtkIndent indent)                                         \
  {                                                                                                \
    os << indent << "SampleDistance: " << this->SampleDistance << "\n";                            \
    os << indent << "Sampling: " << this->Sampling << "\n";                                        \
    os << indent << "Traversal: " << this->Traversal << "\n";                                      \
    os << indent << "PreIntegration: " << this->PreIntegration << "\n";                            \
    os << indent << "Jitter: " << this->Jitter << "\n";                                            \
    os << indent << "CutAway: " << this->CutAway << "\n";                                          \
    os << indent << "LabelArrayName: " << this->LabelArrayName << "\n";                            \
    os << indent << "LabelOpacity: " << this->LabelOpacity << "\n";                                \
    PrintList(os, indent, "IsoValues", this->IsoValues);                                           \
    PrintList(os, indent, "GradientOpacity", this->GradientOpacity);                               \
    PrintList(os, indent, "ChannelColors", this->ChannelColors);                                   \
    PrintList(os, indent, "ChannelWindows", this->ChannelWindows);                                 \
    PrintList(os, indent, "LabelColors", this->LabelColors);                                       \
    PrintList(os, indent, "LabelOpacities", this->LabelOpacities);                                 \
    PrintList(os, indent, "MeshResolution", { this->MeshResolution, this->MeshResolution + 3 });   \
  }                                                                                                \
                                                                                                   \
public:                                                                                            \
  vtkSetMacro(SampleDistance, double);                                                             \
  vtkGetMacro(SampleDistance, double);                                                             \
                                                                                                   \
  enum Samplings                                                                                   \
  {                                                                                                \
    SAMPLING_PROPERTY,                                                                             \
    SAMPLING_CUBIC                                                                                 \
  };                                                                                               \
  vtkSetClampMacro(Sampling, int, SAMPLING_PROPERTY, SAMPLING_CUBIC);                              \
  vtkGetMacro(Sampling, int);                                                                      \
  void SetSamplingToProperty()                                                                     \
  {                                                                                                \
    this->SetSampling(SAMPLING_PROPERTY);                                                          \
  }                                                                                                \
  void SetSamplingToCubic()                                                                        \
  {                                                                                                \
    this->SetSampling(SAMPLING_CUBIC);                                                             \
  }                                                                                                \
                                                                                                   \
  vtkCudaNumberListMacro(IsoValues);                                                               \
  void AddIsoValue(double value)                                                                   \
  {                                                                                                \
    this->AppendTo(this->IsoValues, { value });                                                    \
  }                                                                                                \
                                                                                                   \
  enum Traversals                                                                                  \
  {                                                                                                \
    TRAVERSAL_AUTO,                                                                                \
    TRAVERSAL_RAYS,                                                                                \
    TRAVERSAL_SLABS                                                                                \
  };                                                                                               \
  vtkSetClampMacro(Traversal, int, TRAVERSAL_AUTO, TRAVERSAL_SLABS);                               \
  vtkGetMacro(Traversal, int);                                                                     \
  vtkGetMacro(TraversalUsed, int);                                                                 \
  void SetTraversalToAuto()                                                                        \
  {                                                                                                \
    this->SetTraversal(TRAVERSAL_AUTO);                                                            \
  }                                                                                                \
  void SetTraversalToRays()                                                                        \
  {                                                                                                \
    this->SetTraversal(TRAVERSAL_RAYS);                                                            \
  }                                                                                                \
  void SetTraversalToSlabs()                                                                       \
  {                                                                                                \
    this->SetTraversal(TRAVERSAL_SLABS);                                                           \
  }                                                                                                \
                                                                                                   \
  vtkSetMacro(PreIntegration, bool);                                                               \
  vtkGetMacro(PreIntegration, bool);                                                               \
  vtkBooleanMacro(PreIntegration, bool);                                                           \
                                                                                                   \
  vtkSetMacro(CutAway, bool);                                                                      \
  vtkGetMacro(CutAway, bool);                                                                      \
  vtkBooleanMacro(CutAway, bool);                                                                  \
                                                                                                   \
  vtkCudaNumberListMacro(GradientOpacity);                                                         \
  void AddGradientOpacityPoint(double magnitude, double factor)                                    \
  {                                                                                                \
    this->AppendTo(this->GradientOpacity, { magnitude, factor });                                  \
  }                                                                                                \
                                                                                                   \
  vtkCudaNumberListMacro(ChannelColors);                                                           \
  void AddChannelColor(double red, double green, double blue)                                      \
  {                                                                                                \
    this->AppendTo(this->ChannelColors, { red, green, blue });                                     \
  }                                                                                                \
  vtkCudaNumberListMacro(ChannelWindows);                                                          \
  void AddChannelWindow(double low, double high)                                                   \
  {                                                                                                \
    this->AppendTo(this->ChannelWindows, { low, high });                                           \
  }                                                                                                \
                                                                                                   \
  void SetLabelArrayName(const char* name)                                                         \
  {                                                                                                \
    this->Rename(this->LabelArrayName, name);                                                      \
  }                                                                                                \
  const char* GetLabelArrayName()                                                                  \
  {                                                                                                \
    return this->LabelArrayName.empty() ? nullptr : this->LabelArrayName.c_str();                  \
  }                                                                                                \
  vtkCudaNumberListMacro(LabelColors);                                                             \
  void AddLabelColor(double label, double red, double green, double blue)                          \
  {                                                                                                \
    this->AppendTo(this->LabelColors, { label, red, green, blue });                                \
  }                                                                                                \
  vtkCudaNumberListMacro(LabelOpacities);                                                          \
  void AddLabelOpacity(double label, double opacity)                                               \
  {                                                                                                \
    this->AppendTo(this->LabelOpacities, { label, opacity });                                      \
  }                                                                                                \
  vtkSetMacro(LabelOpacity, double);                                                               \
  vtkGetMacro(LabelOpacity, double);                                                               \
                                                                                                   \
  vtkSetVector3Macro(MeshResolution, int);                                                         \
  vtkGetVector3Macro(MeshResolution, int);                                                         \
                                                                                                   \
  vtkSetMacro(Jitter, bool);                                                                       \
  vtkGetMacro(Jitter, bool);                                                                       \
  vtkBooleanMacro(Jitter, bool)

#endif
