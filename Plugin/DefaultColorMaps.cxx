// Gives the plugin's arrays their colour maps, whatever ParaView's default is.
#include <vtkSMSettings.h>

namespace
{

/// ParaView applies the preset that this setting names when it first colours by an array. The
/// lowest priority lets a user's own choice win.
bool AddDefaultColorMaps() noexcept
{
  constexpr double lowestPriority = 0;
  return vtkSMSettings::GetInstance()->AddCollectionFromString(
    R"({ "standard_presets": { "Clamped_Curvature": "Cool to Warm" } })", lowestPriority);
}

// ParaView 5.11 calls nothing in a plugin without Qt, so this runs as the library is loaded.
[[maybe_unused]] const bool Added = AddDefaultColorMaps();

} // namespace
