// What all four filters do with bad input and a failing GPU.
#include "EveryFilterTest.h"
#include "Poison.h"
#include "Support/StockVolume.h"

#include <vtkCallbackCommand.h>
#include <vtkMultiBlockDataSet.h>
#include <vtkSOADataArrayTemplate.h>
#include <vtkTable.h>
#include <vtkUnstructuredGrid.h>
#include <vtkVersionMacros.h>

#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 0)
#include <vtkAffineArray.h>
#endif

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>
#include <iterator>
#include <regex>
#include <thread>

namespace cudafilters::test
{
namespace
{

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr double Infinity = std::numeric_limits<double>::infinity();
constexpr double NaN = std::numeric_limits<double>::quiet_NaN();

void SetSourceArray(vtkDataSet* input, vtkDataArray* array)
{
  auto* mesh = vtkPolyData::SafeDownCast(input);
  mesh ? mesh->GetPoints()->SetData(array)
       : static_cast<void>(input->GetPointData()->SetScalars(array));
}

/// Lets the process take only so much more memory.
class ScopedHeapLimit
{
public:
  explicit ScopedHeapLimit(rlim_t moreBytes)
  {
    std::array<rlim_t, 6> pages{}; // the last counts the data and the stack
    std::ifstream statm("/proc/self/statm");
    std::copy_n(std::istream_iterator<rlim_t>(statm), pages.size(), pages.begin());
    getrlimit(RLIMIT_DATA, &previous_);
    const rlimit tight{ pages.back() * getpagesize() + moreBytes, previous_.rlim_max };
    setrlimit(RLIMIT_DATA, &tight);
  }
  ScopedHeapLimit(const ScopedHeapLimit&) = delete;
  ScopedHeapLimit& operator=(const ScopedHeapLimit&) = delete;
  ~ScopedHeapLimit() { setrlimit(RLIMIT_DATA, &previous_); }

private:
  rlimit previous_{};
};

class Faults : public EveryFilterTest
{
protected:
  /// Each of the values gets one error that names the setting, and afterwards the filter works.
  template <class Filter, class Set>
  void ExpectRefusals(const Filter& filter, const char* name, Set set, double good,
    std::initializer_list<double> bad = { NaN, Infinity, -Infinity })
  {
    for (const double value : bad)
    {
      SCOPED_TRACE(std::string(name) + " = " + std::to_string(value));
      std::invoke(set, *filter, value);
      ExpectRefusal(filter, name);
    }
    std::invoke(set, *filter, good);
    EXPECT_GT(Updated(filter)->GetNumberOfPoints(), 0);
    EXPECT_EQ(filter->GetErrorCode(), 0U);
  }

  /// While what `spoil` returns lives, the filter gives one error. Afterwards the next update
  /// works.
  template <class Filter, class Spoil>
  void ExpectRecovery(const Filter& filter, const char* words, Spoil spoil)
  {
    {
      const auto cause = spoil();
      ExpectRefusal(filter, words);
    }
    const auto output = Updated(filter);
    EXPECT_GT(output->GetNumberOfPoints(), 0);
    EXPECT_EQ(filter->GetErrorCode(), 0U);
    const vtkMTimeType time = output->GetMTime();
    EXPECT_EQ(Updated(filter)->GetMTime(), time) << "it ran once more";
  }
};
ON_EACH_BACKEND(Faults);

TEST_P(Faults, TheWrongTypeOfDataIsAnError)
{
  ForEachFilter(
    [&](const auto& filter)
    {
      const vtkSmartPointer<vtkDataSet> good = InputOf(filter);
      filter->SetInputDataObject(vtkNew<vtkTable>());
      filter->Update();
      EXPECT_THAT(TakeMessages(), ElementsAre(AllOf(HasSubstr("ERROR"), HasSubstr("vtkTable"))));
      filter->SetInputDataObject(good);
      EXPECT_GT(Updated(filter)->GetNumberOfPoints(), 0);
    });
}

TEST_P(Faults, ABadImageIsOneError)
{
  ForEachFilter(
    [&](const auto& filter)
    {
      const vtkSmartPointer<vtkImageData> good = vtkImageData::SafeDownCast(InputOf(filter));
      if (!good)
      {
        return;
      }
      const auto expectRefusal = [&](auto spoil, const char* words)
      {
        vtkNew<vtkImageData> image;
        image->DeepCopy(good);
        spoil(image.Get());
        TakeMessages(); // VTK may have had its say already
        filter->SetInputDataObject(image);
        ExpectRefusal(filter, words);
      };
      expectRefusal(
        [](vtkImageData* image) { image->GetPointData()->Initialize(); }, "no numeric array");
      expectRefusal(
        [](vtkImageData* image) { SourceArray(image)->SetNumberOfTuples(9); }, "9 tuples");
      expectRefusal(
        [](vtkImageData* image) { image->SetSpacing(1, 0, 1); }, "spacing along y is 0");
      expectRefusal([](vtkImageData* image) { image->SetSpacing(Infinity, 1, 1); }, "not finite");
      expectRefusal([](vtkImageData* image) { image->SetOrigin(0, NaN, 0); }, "not finite");
      filter->SetInputDataObject(good);
      EXPECT_GT(Updated(filter)->GetNumberOfPoints(), 0);
    });
}

TEST_P(Faults, ValuesThatAreNotFiniteRaiseNoError)
{
  ForEachFilter(
    [](const auto& filter)
    {
      const vtkIdType points = Updated(filter)->GetNumberOfPoints();
      vtkNew<vtkSOADataArrayTemplate<double>> values;
      values->DeepCopy(SourceArray(InputOf(filter)));
      for (const vtkIdType step : { 97, 1 })
      {
        for (vtkIdType i = 0; i < values->GetNumberOfValues(); i += step)
        {
          values->SetValue(i, std::array{ NaN, Infinity, -Infinity }.at(i % 3));
        }
        values->Modified();
        SetSourceArray(InputOf(filter), values);
        EXPECT_EQ(Updated(filter)->GetNumberOfPoints(), points);
      }
    });
  EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("No point of the mesh")));
}

TEST_P(Faults, AnyLayoutGivesTheSameResult)
{
  ForEachFilter(
    [](const auto& filter)
    {
      const auto expectSame = [&](vtkDataArray* unusual)
      {
        vtkNew<vtkAOSDataArrayTemplate<float>> plain;
        plain->DeepCopy(unusual);
        SetSourceArray(InputOf(filter), plain);
        const std::vector<double> expected = ScalarsOf(Updated(filter));
        SetSourceArray(InputOf(filter), unusual);
        EXPECT_EQ(LargestDifference(ScalarsOf(Updated(filter)), expected), 0);
      };
      vtkNew<vtkSOADataArrayTemplate<float>> apart;
      apart->DeepCopy(SourceArray(InputOf(filter)));
      expectSame(apart);
#if VTK_VERSION_NUMBER >= VTK_VERSION_CHECK(9, 3, 0)
      vtkNew<vtkAffineArray<float>> ramp;
      ramp->ConstructBackend(0.5F, 3.0F);
      ramp->SetNumberOfComponents(apart->GetNumberOfComponents());
      ramp->SetNumberOfTuples(apart->GetNumberOfTuples());
      expectSame(ramp);
#endif
    });
  // The points of a ramp lie on one line.
  EXPECT_THAT(TakeMessages(), testing::Each(HasSubstr("No point of the mesh")));
}

TEST_P(Faults, PointsThatDoNotExistAreOneError)
{
  for (const vtkIdType id : { vtkIdType{ -1 }, vtkIdType{ 42 }, vtkIdType{ 1 } << 40 })
  {
    const auto mesh = Icosphere(1, 1);
    mesh->GetPolys()->ConvertTo64BitStorage();
    mesh->GetPolys()->InsertNextCell({ 0, 1, id });
    ExpectRefusal(Make<vtkCudaCurvature>(mesh), "Repair the file");
    vtkNew<vtkUnstructuredGrid> grid;
    grid->SetPoints(mesh->GetPoints());
    grid->SetCells(VTK_TRIANGLE, mesh->GetPolys());
    ExpectRefusal(Make<vtkCudaCurvature>(grid), "Repair the file");
  }
}

TEST_P(Faults, AbsurdSettingsAreOneError)
{
  const auto curvature = Make<vtkCudaCurvature>(Icosphere(1, 2));
  ExpectRefusals(curvature, "Radius", &vtkCudaCurvature::SetRadius, 1e300);
  ExpectRefusals(curvature, "FeatureAngle", &vtkCudaCurvature::SetFeatureAngle, 180);

  const auto ball = MakeImage({ 16, 16, 16 }, RippledBall(16));
  const auto resample = Make<vtkCudaResample>(ball);
  resample->SetResizeMethodToMagnificationFactors();
  const auto magnify = [](vtkCudaResample& filter, double f)
  { filter.SetMagnificationFactors(f, f, f); };
  ExpectRefusals(
    resample, "MagnificationFactors", magnify, 1e-300, { NaN, Infinity, 0, -1, 1e300 });
  ExpectRefusals(resample, "host memory", magnify, 2, { 1e4, 1e8 });
  ExpectRefusals(resample, "CubicA", &vtkCudaResample::SetCubicA, -0.5);

  const auto raycast = Make<vtkCudaVolumeRaycast>(ball);
  raycast->SetImageSize(32, 32);
  ExpectRefusals(raycast, "SampleDistance", &vtkCudaVolumeRaycast::SetSampleDistance, 1e300,
    { NaN, Infinity, -1, 1e-9 });
  ExpectRefusals(raycast, "Zoom", &vtkCudaVolumeRaycast::SetZoom, 1, { NaN, Infinity, 0 });
  ExpectRefusals(raycast, "Azimuth", &vtkCudaVolumeRaycast::SetAzimuth, 0);
  ExpectRefusals(raycast, "Elevation", &vtkCudaVolumeRaycast::SetElevation, 0);
  ExpectRefusals(raycast, "BackgroundAlpha", &vtkCudaVolumeRaycast::SetBackgroundAlpha, 1);
  ExpectRefusals(raycast, "ImageSize",
    [](vtkCudaVolumeRaycast& filter, double side)
    { filter.SetImageSize(static_cast<int>(side), 9); },
    9, { 0, -5, 2e9 });

  const auto turbopix = Make<vtkCudaTurbopix>(ball);
  turbopix->SetNumberOfSuperpixels(VTK_INT_MAX);
  ExpectRefusals(turbopix, "Compactness", &vtkCudaTurbopix::SetCompactness, 1e6);
  ExpectRefusals(
    turbopix, "Smoothing", &vtkCudaTurbopix::SetSmoothing, 100, { NaN, Infinity, 1e9 });
  ExpectRefusals(
    turbopix, "BackgroundThreshold", &vtkCudaTurbopix::SetBackgroundThreshold, Infinity, { NaN });
  ExpectRefusals(turbopix, "Alpha", &vtkCudaTurbopix::SetAlpha, 0);
  ExpectRefusals(turbopix, "Beta", &vtkCudaTurbopix::SetBeta, 0);
}

TEST_P(Faults, ARunThatLackedMemoryWorksOnceThereIsSome)
{
  const auto resample = Make<vtkCudaResample>(MakeImage({ 16, 16, 16 }, RippledBall(16)));
  resample->Update();
  resample->SetResizeMethodToOutputDimensions();
  resample->SetOutputDimensions(400, 400, 400);
  ExpectRecovery(resample, "host memory", [] { return ScopedHeapLimit(64 << 20); });
  ForEachFilter(
    [&](const auto& filter)
    {
      if (GetParam() == "CUDA" && !filter->IsA("vtkCudaResample")) // which works in smaller tiles
      {
        ExpectRecovery(filter, "CUDAFILTERS_MEMORY_LIMIT allows 1.",
          [] { return ScopedEnvironmentVariable("CUDAFILTERS_MEMORY_LIMIT", "1"); });
      }
    });
}

TEST_P(Faults, ARunWorksOnceAVariableIsCorrected)
{
  ForEachFilter(
    [&](const auto& filter)
    {
      ExpectRecovery(filter, "CUDAFILTERS_DEVICE",
        [] { return ScopedEnvironmentVariable("CUDAFILTERS_DEVICE", "first"); });
    });
}

TEST_P(Faults, BlocksOfAnotherTypeGetOneWarning)
{
  ForEachFilter(
    [&](const auto& filter)
    {
      vtkNew<vtkMultiBlockDataSet> blocks;
      blocks->SetBlock(0, vtkNew<vtkTable>());
      blocks->SetBlock(1, InputOf(filter));
      blocks->SetBlock(2, vtkNew<vtkTable>());
      filter->SetInputDataObject(blocks);
      for (int run = 0; run < 2; ++run)
      {
        filter->Modified();
        filter->Update();
      }
      EXPECT_THAT(TakeMessages(),
        ElementsAre(AllOf(HasSubstr("Warning"), HasSubstr("a vtkTable is left out"))));
      EXPECT_GT(filter->GetOutputDataObject(0)->GetNumberOfElements(vtkDataObject::POINT), 0);
      EXPECT_EQ(filter->GetErrorCode(), 0U);
    });
}

TEST_P(Faults, VolumeSettingsThatAreIgnoredGetOneWarning)
{
  const auto raycast = Make<vtkCudaVolumeRaycast>(MakeImage({ 16, 16, 16 }, RippledBall(16)));
  const auto property = RampProperty(300, 4000, 0.1, false);
  raycast->SetImageSize(32, 32);
  raycast->SetVolumeProperty(property);
  const auto expectWarning = [&](const char* words)
  {
    for (int frame = 0; frame < 2; ++frame)
    {
      raycast->SetAzimuth(raycast->GetAzimuth() + 1);
      EXPECT_GT(Updated(raycast)->GetNumberOfPoints(), 0);
    }
    EXPECT_THAT(TakeMessages(), ElementsAre(AllOf(HasSubstr("Warning"), HasSubstr(words))));
  };
  property->SetScatteringAnisotropy(0.5);
  expectWarning("no scattering");
  property->UseClippedVoxelIntensityOn();
  expectWarning("UseClippedVoxelIntensity");
  property->SetTransferFunctionModeTo2D();
  expectWarning("no image of RGBA");
}

TEST_P(Faults, FiltersMayRunOnSeveralThreads)
{
  std::vector<std::function<void()>> jobs;
  for (int copy = 0; copy < 2; ++copy)
  {
    ForEachFilter(
      [&](const auto& filter)
      {
        jobs.emplace_back(
          [filter, expected = ScalarsOf(Updated(filter))]
          {
            for (int run = 0; run < 3; ++run)
            {
              InputOf(filter)->Modified();
              EXPECT_TRUE(ScalarsOf(Updated(filter)) == expected) << filter->GetClassName();
            }
          });
      });
  }
  std::vector<std::thread> threads(jobs.begin(), jobs.end());
  for (std::thread& thread : threads)
  {
    thread.join();
  }
}

using GpuFaults = Faults;
INSTANTIATE_TEST_SUITE_P(
  , GpuFaults, testing::Values("CUDA"), [](const auto& info) { return info.param; });

TEST_P(GpuFaults, PastTheMemoryAutoTakesTheCpuAndCudaSaysWhatItNeeds)
{
  const ScopedEnvironmentVariable unset("CUDAFILTERS_BACKEND", "");
  ForEachFilter(
    [&](const auto& filter)
    {
      if (!filter->IsA("vtkCudaCurvature") && !filter->IsA("vtkCudaTurbopix"))
      {
        return;
      }
      const ScopedEnvironmentVariable limit("CUDAFILTERS_MEMORY_LIMIT", "1");
      filter->Update();
      const std::string error = TakeMessages().at(0);
      std::smatch need;
      ASSERT_TRUE(std::regex_search(error, need, std::regex("needs about ([0-9]+) MiB")));
      {
        const ScopedEnvironmentVariable enough("CUDAFILTERS_MEMORY_LIMIT", need.str(1).c_str());
        filter->Modified();
        filter->Update();
        EXPECT_GT(filter->GetRunReport()->GetPeakMemory(), std::stol(need.str(1)) << 20 >> 2);
      }
      filter->SetBackendToAuto();
      EXPECT_GT(Updated(filter)->GetNumberOfPoints(), 0);
      EXPECT_STREQ(filter->GetRunReport()->GetBackend(), "CPU");
      EXPECT_THAT(
        TakeMessages(), ElementsAre(AllOf(HasSubstr("Warning"), HasSubstr("The CPU takes over"))));
    });
}

#if CUDAFILTERS_WITH_CUDA
TEST_P(GpuFaults, AfterAStickyErrorAutoGoesOnWithTheCpu)
{
  const ScopedEnvironmentVariable unset("CUDAFILTERS_BACKEND", "");
  const auto inAProcessOfItsOwn = [&]
  {
    std::vector<std::function<std::string()>> runs;
    ForEachFilter(
      [&](const auto& filter)
      {
        filter->SetBackendToAuto();
        runs.emplace_back(
          [filter]
          {
            filter->Modified();
            return Updated(filter)->GetNumberOfPoints() > 0 ? filter->GetRunReport()->GetBackend()
                                                            : "";
          });
        EXPECT_EQ(runs.back()(), "CUDA");
      });
    // The fault comes in the middle of a run.
    const auto victim = Make<vtkCudaCurvature>(Icosphere(1, 3));
    victim->SetBackendToAuto();
    vtkNew<vtkCallbackCommand> poison;
    poison->SetCallback([](vtkObject*, unsigned long, void*, void* fraction)
      { EXPECT_TRUE(*static_cast<double*>(fraction) == 0 || PoisonGpu()); });
    victim->AddObserver(vtkCommand::ProgressEvent, poison);
    EXPECT_GT(Updated(victim)->GetNumberOfPoints(), 0);
    EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("The CPU takes over")));
    for (const auto& run : runs)
    {
      EXPECT_EQ(run(), "CPU");
    }
    EXPECT_THAT(TakeMessages(), ElementsAre(HasSubstr("CudaFilters is using the CPU")));
    ExpectRefusal(Make<vtkCudaCurvature>(Icosphere(1, 1)), "restart the program");
    const testing::TestResult* result =
      testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int i = 0; i < result->total_part_count(); ++i)
    {
      std::cerr << result->GetTestPartResult(i);
    }
    std::_Exit(HasFailure() ? EXIT_FAILURE : EXIT_SUCCESS);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(inAProcessOfItsOwn(), testing::ExitedWithCode(EXIT_SUCCESS), "");
}
#endif

} // namespace
} // namespace cudafilters::test
