#include "Poison.h"

namespace cudafilters::test
{
namespace
{

__global__ void Trap()
{
  __trap();
}

} // namespace

bool PoisonGpu()
{
  Trap<<<1, 1>>>();
  return cudaDeviceSynchronize() != cudaSuccess;
}

} // namespace cudafilters::test
