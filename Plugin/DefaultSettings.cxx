// Defaults that no descriptor can give.
#include <vtkSMSettings.h>

namespace
{

/// ParaView applies a standard preset when it first colours by the array, whatever its own default
/// is. And the ray caster's picture has its own colours.
constexpr const char* Defaults = R"({
  "standard_presets": { "Clamped_Curvature": "Cool to Warm" },
  "representations": { "CudaPictureRepresentation": { "MapScalars": 0 } }
})";

/// The lowest priority lets a user's own choice win.
bool AddDefaults() noexcept
{
  constexpr double lowestPriority = 0;
  return vtkSMSettings::GetInstance()->AddCollectionFromString(Defaults, lowestPriority);
}

// ParaView 5.11 calls nothing in a plugin without Qt, so this runs as the library is loaded.
[[maybe_unused]] const bool Added = AddDefaults();

} // namespace
