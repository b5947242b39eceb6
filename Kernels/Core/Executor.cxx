#include "Core/Executor.h"

#include "Core/Error.h"

#include <cstring>

namespace cudafilters
{

void Executor::Progress(double fraction) const
{
  if (monitor_ && !monitor_((part_ + fraction) / parts_))
  {
    throw Aborted();
  }
}

void Executor::BeginPart(int part, int parts)
{
  part_ = part;
  parts_ = parts;
}

RunCosts Executor::Finish()
{
  WaitForKernels();
  costs_.peakBytes = memory_.Peak();
  return costs_;
}

void Executor::CopyIn(void* target, const void* host, std::size_t bytes)
{
  UploadBytes(target, bytes,
    [host](void* piece, std::size_t offset, std::size_t pieceBytes)
    { std::memcpy(piece, static_cast<const std::byte*>(host) + offset, pieceBytes); });
}

} // namespace cudafilters
