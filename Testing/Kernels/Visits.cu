#include "Visits.h"

namespace cudafilters::test
{

template void CountVisits(CudaExecutor&, Int3, Span<int>);

} // namespace cudafilters::test
