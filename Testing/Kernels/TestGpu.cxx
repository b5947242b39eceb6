// How a run shares the GPU with the program around it.
#include "CWorkloads.h"
#include "Workloads.h"

#include <future>
#include <thread>

namespace cudafilters::test
{
namespace
{

class SharedGpu : public KernelTest
{
protected:
  int Ordinal() { return static_cast<CudaExecutor&>(Exec()).DeviceOrdinal(); }
};
INSTANTIATE_TEST_SUITE_P(, SharedGpu, testing::Values(Backend::Cuda), [](auto) { return "CUDA"; });

CUcontext CurrentContext()
{
  CUcontext context = nullptr;
  DriverFunction<decltype(cuCtxGetCurrent)>("cuCtxGetCurrent")(&context);
  return context;
}

void RunEverything()
{
  for (const auto& [name, work] : Workloads())
  {
    work(*ChooseBackend(Backend::Cuda).executor);
  }
}

TEST_P(SharedGpu, WorksWithoutMemoryPools)
{
  Gpu gpu(Ordinal(), false);
  ASSERT_EQ(gpu.Pool(), nullptr);
  for (const auto& [name, work] : Workloads())
  {
    CudaExecutor executor(gpu, MemoryTracker::Unlimited);
    EXPECT_TRUE(work(executor) == work(Exec())) << name;
  }
}

TEST_P(SharedGpu, LeavesTheCallersContextCurrent)
{
  using Create = CUresult(CUcontext*, CUexecAffinityParam*, int, unsigned, CUdevice);
  std::thread(
    [ordinal = Ordinal()]
    {
      RunEverything();
      EXPECT_EQ(CurrentContext(), nullptr);
      // A context of its own stands in for a second GPU.
      CUcontext own = nullptr;
      ASSERT_EQ(DriverFunction<Create>("cuCtxCreate")(&own, nullptr, 0, 0, ordinal), CUDA_SUCCESS);
      RunEverything();
      EXPECT_EQ(CurrentContext(), own);
      DriverFunction<CUresult(CUcontext)>("cuCtxDestroy")(own);
    })
    .join();
}

constexpr Placing OnDevice{ "", CF_BACKEND_AUTO, CF_DEVICE, CF_DEVICE, true };

/// A stream that does nothing more until it is released, or 20 seconds have passed.
class BlockedStream
{
public:
  BlockedStream()
  {
    const auto await = [](void* future)
    { static_cast<std::future<void>*>(future)->wait_for(std::chrono::seconds(20)); };
    Check(cudaLaunchHostFunc(Get(), await, &signal_), "blocking a stream");
  }
  BlockedStream(const BlockedStream&) = delete;
  BlockedStream& operator=(const BlockedStream&) = delete;
  ~BlockedStream()
  {
    release_.set_value();
    cudaStreamSynchronize(Get());
  }

  cudaStream_t Get() const { return stream_.get(); }
  bool IsStillBlocked() const { return cudaStreamQuery(Get()) == cudaErrorNotReady; }

private:
  std::promise<void> release_;
  std::future<void> signal_ = release_.get_future();
  CudaStream stream_ = MakeStream();
};

TEST_P(SharedGpu, DroppingAVolumeDoesNotWaitForOtherStreams)
{
  auto volume = LoadOn(Exec(), RippledBall(12), { 12, 12, 12 });
  RenderOn(Exec(), *volume, BallScene(12));
  const BlockedStream other;
  volume.reset();
  EXPECT_TRUE(other.IsStillBlocked());
}

/// Calls each algorithm on device arrays of some MiB, and returns the bytes that each downloads.
std::vector<Index> CallAllOnDevice(Hooks hooks)
{
  std::vector<Index> downloaded;
  hooks.after = [&, after = hooks.after](Caller& caller)
  {
    downloaded.push_back(caller.report.downloadedBytes);
    after(caller);
  };
  constexpr Int3 size{ 128, 128, 128 };
  ResampleInC<float>(
    OnDevice, RippledBall(size.x), size, { Magnifying({ 0.5, 1, 1.5 }, "Cubic") }, hooks);
  CylinderCurvatureInC<double>(OnDevice, 1000, hooks);
  SegmentHalvesInC(OnDevice, 1500, false, hooks);
  RaycastInC(OnDevice, RippledBall(size.x), size, {}, {}, hooks);
  return downloaded;
}

TEST_P(SharedGpu, DeviceArraysStayOnTheDevice)
{
  using testing::Le;
  // Besides counts, the host gets only the samples from which it chooses a scale. Curvature
  // takes four of 1021 doubles.
  EXPECT_THAT(
    CallAllOnDevice({}), testing::ElementsAre(0, Le(33 * KiB), Le(160 * KiB), Le(257 * KiB)));
}

TEST_P(SharedGpu, ACallOnDeviceArraysDoesNotWaitForOtherStreams)
{
  CallAllOnDevice({}); // CUDA itself may wait for the device when it first loads a kernel
  const CudaStream own = MakeStream();
  std::optional<BlockedStream> other;
  CallAllOnDevice({ [&](Caller& caller)
    {
      caller.options.stream = own.get();
      other.emplace();
    },
    [&](Caller& /*caller*/)
    {
      EXPECT_TRUE(other->IsStillBlocked());
      other.reset();
    } });
}

TEST_P(SharedGpu, ResamplingIsQueuedBehindTheCallersWork)
{
  const std::vector<float> ones(1000, 1);
  const ResampleCase how{ Magnifying({ 2, 2, 2 }, "Linear") };
  const Placing packed{ "", CF_BACKEND_AUTO, CF_DEVICE, CF_DEVICE, false };
  ResampleInC<float>(packed, ones, { 10, 10, 10 }, how);

  Caller caller(packed, how.settings);
  const PlacedArray<float> source = caller.Input(ones, { 10, 10, 10 });
  PlacedArray<float> target = caller.Output<float>({ 19, 19, 19 });
  const cfResampleInput input{ { GridOf({ 10, 10, 10 }), source.Get(), {} }, CF_VALUES, nullptr,
    nullptr };
  {
    const BlockedStream stream;
    Check(cudaMemsetAsync(source.Get().data, 0, SpanOf(ones).Bytes(), stream.Get()), "clearing");
    caller.options.stream = stream.Get();
    caller.ExpectSuccess(cfResample(&input, &target.Get(), &caller.options, &caller.report));
    EXPECT_TRUE(stream.IsStillBlocked());
  }
  EXPECT_THAT(target.Values(), testing::Each(0));
}

TEST_P(SharedGpu, AHostPointerIsNoDeviceArray)
{
  std::vector<float> pixels(64);
  const cfImage image{ GridOf({ 8, 8, 1 }),
    { pixels.data(), CF_FLOAT32, CF_DEVICE, { 1, 8, 8, 1 }, {} }, {} };
  const cfSuperpixelArrays none{};
  cfReport report{};
  EXPECT_EQ(cfTurbopix(&image, &none, nullptr, &report), CF_BAD_INPUT);
  EXPECT_THAT(report.message, testing::HasSubstr("Correct its location"));
}

} // namespace
} // namespace cudafilters::test
