// Helpers with which each algorithm's CInterface.cxx implements its part of cudafilters.h.
#pragma once

// Only the functions of cudafilters.h are exported from the library.
#pragma GCC visibility push(default)
#include "cudafilters.h"
#pragma GCC visibility pop

#include "Core/ArrayWindow.h"
#include "Core/Execution.h"
#include "Core/PointGrid.h"
#include "Core/SettingTable.h"

#include <functional>
#include <initializer_list>
#include <string>
#include <vector>

namespace cudafilters
{

/// One call of the C interface. It checks the caller's arrays, and runs on the caller's stream if
/// any of them is on the device.
class Call final : public Execution
{
public:
  /// Calls `work`, fills the report, and turns an exception into a status.
  static cfStatus Guarded(
    const cfOptions* options, cfReport* report, const std::function<void(Call&)>& work) noexcept;

  /// Checks and views an input array. An array without data gives an empty view. The view may have
  /// any ValueFormat, so pass it through AsNative on its way to an algorithm.
  ArrayView Input(const cfArray& array, const char* name) { return View(array, name); }

  /// Checks and views an optional output array, which must have `size` tuples of `components`
  /// values and one of `types`. An array without data gives an empty view.
  WritableArrayView Output(const cfArray& array, const char* name, Int3 size, int components,
    std::initializer_list<cfType> types);

  struct Image
  {
    PointGrid grid;
    ArrayView values;
    ArrayView hidden;
    bool onCells;

    /// The number of tuples along each axis.
    Int3 Size() const { return onCells ? grid.CellCounts() : grid.size; }

    /// Throws an Error if there are hidden flags in another place than the values.
    void RequireOneLocation() const;
  };

  /// Checks and views an image. Without `needsValues`, its values are left empty.
  Image Input(const cfImage& image, bool needsValues = true);

  /// Asks the caller's allocator for an output array. The view is empty if the caller skips it.
  WritableArrayView Allocate(
    cfAllocator allocator, const char* name, cfType type, Index tuples, int components);

  /// Asks the caller's allocator for a host array, and fills it with `valueAt(i)`.
  template <class ValueAt>
  void Deliver(
    cfAllocator allocator, const char* name, Index tuples, int components, ValueAt valueAt)
  {
    using T = decltype(valueAt(0));
    const auto type = static_cast<cfType>(WritableScalars(Span<T>()).index());
    const WritableArrayView array = Allocate(allocator, name, type, tuples, components);
    Require(array.location == Location::Host, "The array ", name,
      " is on a GPU. Allocate it on the host.");
    const ArrayWindow window(array);
    for (Index i = 0; i < array.Size(); ++i)
    {
      std::get<T*>(array.data)[window.OffsetOf(i)] = valueAt(i);
    }
  }

  /// The pointer that the caller's callbacks expect.
  void* User() const { return options_.user; }

  /// Returns the algorithm's default settings, overridden by those in cfOptions::settings, and then
  /// by `more`.
  template <class Settings>
  Settings ReadSettings(const cfSetting* more = nullptr) const
  {
    Settings settings;
    for (const cfSetting* list : { options_.settings, more })
    {
      for (const cfSetting* given = list; given && given->name; ++given)
      {
        const Setting<Settings>& setting = FindSetting(Settings::Table(), given->name);
        setting.set(settings, ParseSetting(*given, setting).data());
      }
    }
    return settings;
  }

  /// Keeps a warning for the report.
  void Warn(const std::string& warning) { warnings_ += (warnings_.empty() ? "" : "\n") + warning; }

private:
  explicit Call(const cfOptions& options);

  void OnNoGpu(const std::string& reason) override { whyNoGpu_ = reason; }
  void OnGpuFailure(const std::string& warning) override { Warn(warning); }

  WritableArrayView View(const cfArray& array, const char* name);
  /// Checks the form of a caller's setting and returns its numbers. A choice becomes its index.
  static std::vector<double> ParseSetting(
    const cfSetting& given, const SettingDescription& setting);

  cfOptions options_;
  std::vector<const void*> deviceArrays_;
  std::string warnings_;
  std::string whyNoGpu_;
};

/// Dereferences a required argument of a C function, or throws an Error if it is null.
template <class T>
T& Required(T* argument, const char* name)
{
  if (!argument)
  {
    throw Error(Text("The argument ", name, " is null. Pass one."));
  }
  return *argument;
}

inline Double3 ToVector(const double (&xyz)[3])
{
  return { xyz[0], xyz[1], xyz[2] };
}

/// Converts a caller's grid and fills in its defaults. Throws an Error if the grid is not valid.
PointGrid ToPointGrid(const cfGrid& grid);
cfGrid FromPointGrid(const PointGrid& grid);

/// Returns an algorithm's SettingTable as a C list, which lasts until the process ends.
template <class Settings>
const cfSettingInfo* SettingInfos()
{
  static std::vector<std::vector<const char*>> choices;
  static const std::vector<cfSettingInfo> infos = []
  {
    std::vector<cfSettingInfo> list;
    choices.reserve(Settings::Table().size());
    for (const Setting<Settings>& setting : Settings::Table())
    {
      choices.emplace_back(setting.choices).push_back(nullptr);
      list.push_back(
        { setting.name, setting.choices.empty() ? nullptr : choices.back().data(), setting.count,
          {}, setting.range.low, setting.range.high, setting.isInteger, setting.isSwitch });
      const std::vector<double> defaults = setting.get(Settings());
      std::copy(defaults.begin(), defaults.end(), list.back().defaults);
    }
    list.emplace_back();
    return list;
  }();
  return infos.data();
}

} // namespace cudafilters
