// Under Multi Components Mapping, the colour map reads an array's first component and the opacity
// map its last. ParaView rescales them to those components only for the name "Volume", and
// otherwise both to the magnitude. It has no hook for this, so such a rescale is recognised and put
// right.
#pragma once

#include <vtkCommand.h>
#include <vtkWeakPointer.h>

#include <array>
#include <optional>

class vtkSMProxy;

namespace cudafilters
{

/// Observes one map of a representation.
class IndependentRange : public vtkCommand
{
public:
  static IndependentRange* New() { return new IndependentRange; }

  /// Follows the map that the representation's `property` holds now, which is to span `component`;
  /// −1 stands for the last.
  void Follow(vtkSMProxy* representation, const char* property, int component);

  /// Stops observing.
  void Release();

  void Execute(vtkObject* map, unsigned long event, void* data) override;

private:
  using Range = std::array<double, 2>;

  /// Rescales the map if it spans the magnitude, or has been extended to it from `before`.
  void Correct(std::optional<Range> before);

  vtkWeakPointer<vtkSMProxy> representation_;
  vtkWeakPointer<vtkSMProxy> map_;
  int component_ = 0;
  Range range_{}; ///< the map's, when it was last updated
};

} // namespace cudafilters
