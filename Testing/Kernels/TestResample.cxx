#include "KernelTest.h"

#include "Core/Vector.h"
#include "Resample/Resample.h"

#include <functional>

namespace cudafilters::test
{
namespace
{

using namespace resample;
using testing::Each;
using testing::ElementsAre;

constexpr std::array AllKernels{ Kernel::Nearest, Kernel::Linear, Kernel::Cubic, Kernel::BSpline,
  Kernel::Lagrange };

Plan PlanFor(Int3 size, Double3 factors, Kernel kernel)
{
  return { { Magnify(size.x, factors.x), Magnify(size.y, factors.y), Magnify(size.z, factors.z) },
    { kernel } };
}

template <class T>
std::vector<T> ApplyOn(
  Executor& executor, const Plan& plan, const std::vector<T>& input, int components = 1)
{
  const auto& [x, y, z] = plan.axes;
  std::vector<T> output(Count({ x.outputSize, y.outputSize, z.outputSize }) * components, 99);
  Run(executor, plan, { SpanOf(input), components }, WritableSpanOf(output));
  return output;
}

class Resample : public KernelTest
{
protected:
  template <class T>
  std::vector<T> Line(const std::vector<T>& input, double factor, Kernel kernel)
  {
    const Int3 size{ static_cast<int>(input.size()), 1, 1 };
    return ApplyOn(Exec(), PlanFor(size, { factor, 1, 1 }, kernel), input);
  }

  /// The worst error in a function that is sampled on a grid, two samples or more from its border.
  double ErrorIn(const std::function<double(Double3)>& function, Kernel kernel)
  {
    const Int3 size{ 9, 10, 11 };
    const Double3 factors{ 2, 2.7, 3.1 };
    const auto at = [](Int3 n, Index i) {
      return Vector3<Index>{ i % n.x, i / n.x % n.y, i / n.x / n.y }.As<double>();
    };
    std::vector<double> input;
    for (Index i = 0; i < Count(size); ++i)
    {
      input.push_back(function(at(size, i)));
    }
    const Plan plan = PlanFor(size, factors, kernel);
    const std::vector<double> output = ApplyOn(Exec(), plan, input);
    std::vector<double> errors;
    for (Index i = 0; i < SpanOf(output).Size(); ++i)
    {
      const Double3 j =
        at({ plan.axes[0].outputSize, plan.axes[1].outputSize, plan.axes[2].outputSize }, i);
      const Double3 p{ j.x / factors.x, j.y / factors.y, j.z / factors.z };
      if (Min(Min(p.x, p.y), p.z) >= 2 && p.x <= 6 && p.y <= 7 && p.z <= 8)
      {
        errors.push_back(output[i] - function(p));
      }
    }
    return LargestDifference(errors, 0);
  }
};
ON_EACH_BACKEND(Resample);

TEST(ResampleGrid, CountsSamples)
{
  EXPECT_EQ(Magnify(101, 0.29).outputSize, 30);
  EXPECT_EQ(Magnify(3, 2).outputSize, 5);
  EXPECT_EQ(Magnify(1, 7).outputSize, 1);
  EXPECT_EQ(Magnify(1, 7).step, 1);

  const Axis single = Magnify(5, 0.1);
  EXPECT_EQ(single.outputSize, 1);
  EXPECT_EQ(single.first, 2);
  EXPECT_EQ(single.step, 5);
}

TEST_P(Resample, ImpulsesGiveTheKernels)
{
  const std::vector<double> impulse{ 0, 0, 0, 1, 0, 0, 0 };
  const auto around = [&](Kernel kernel)
  {
    const std::vector<double> line = Line(impulse, 2, kernel);
    return std::vector<double>(line.begin() + 5, line.begin() + 11); // at −0.5, 0, 0.5, … 2
  };
  using Row = std::vector<double>;
  EXPECT_EQ(around(Kernel::Nearest), (Row{ 1, 1, 0, 0, 0, 0 }));
  EXPECT_EQ(around(Kernel::Linear), (Row{ 0.5, 1, 0.5, 0, 0, 0 }));
  EXPECT_EQ(around(Kernel::Cubic), (Row{ 0.5625, 1, 0.5625, 0, -0.0625, 0 }));
  EXPECT_EQ(around(Kernel::Lagrange), (Row{ 0.5625, 1, 0.5625, 0, -0.0625, 0 }));
  EXPECT_LT(LargestDifference(
              around(Kernel::BSpline), Row{ 23.0 / 48, 2.0 / 3, 23.0 / 48, 1.0 / 6, 1.0 / 48, 0 }),
    1e-15);
}

TEST_P(Resample, KernelsReproducePolynomialsOfTheirOrder)
{
  const auto ramp = [](Double3 p) { return 1 + 2 * p.x - 3 * p.y + 5 * p.z; };
  const auto quadratic = [](Double3 p) { return p.x * p.x - p.y * p.z + 2 * p.z * p.z; };
  const auto cubic = [](Double3 p) { return p.x * p.x * p.y + p.y * p.y * p.y - p.z * p.z * p.z; };
  EXPECT_LT(ErrorIn(ramp, Kernel::Linear), 1e-12);
  EXPECT_LT(ErrorIn(ramp, Kernel::BSpline), 1e-12);
  EXPECT_LT(ErrorIn(quadratic, Kernel::Cubic), 1e-11);
  EXPECT_LT(ErrorIn(cubic, Kernel::Lagrange), 1e-10);
  EXPECT_GT(ErrorIn(cubic, Kernel::Cubic), 0.01);
}

TEST_P(Resample, ConstantsStayExactly)
{
  for (const Kernel kernel : AllKernels)
  {
    const Plan plan = PlanFor({ 7, 5, 6 }, { 1.7, 0.6, 3.3 }, kernel);
    EXPECT_THAT(ApplyOn(Exec(), plan, std::vector<float>(210, 0.1F)), Each(0.1F));
    EXPECT_THAT(
      ApplyOn(Exec(), plan, std::vector<std::uint32_t>(210, 4'294'967'295U)), Each(4'294'967'295U));
    EXPECT_THAT(ApplyOn(Exec(), plan, std::vector<std::int64_t>(210, 3)), Each(3));
    EXPECT_THAT(ApplyOn(Exec(), plan, std::vector<double>(210, HUGE_VAL)), Each(HUGE_VAL));
  }
}

TEST_P(Resample, IntegersRoundAndSaturate)
{
  EXPECT_THAT(Line<std::int8_t>({ -1, 0, 1 }, 2, Kernel::Linear), ElementsAre(-1, 0, 0, 1, 1));
  EXPECT_THAT(Line<std::uint8_t>({ 0, 0, 255, 255 }, 2, Kernel::Cubic),
    ElementsAre(0, 0, 0, 128, 255, 255, 255));
}

TEST_P(Resample, NearestCopiesBits)
{
  constexpr std::int64_t odd = (std::int64_t{ 1 } << 62) + 1;
  EXPECT_THAT(Line<std::int64_t>({ odd, -odd }, 2, Kernel::Nearest), ElementsAre(odd, -odd, -odd));
}

TEST_P(Resample, WhatIsNotFiniteSpreadsNoFurtherThanTheKernel)
{
  using testing::IsNan;
  EXPECT_THAT(Line<double>({ 0, 1, 2, std::nan(""), 4 }, 2, Kernel::Linear),
    ElementsAre(0, 0.5, 1, 1.5, 2, IsNan(), IsNan(), IsNan(), 4));
  EXPECT_THAT(Line<float>({ 1, HUGE_VALF, 3 }, 2, Kernel::Linear),
    ElementsAre(1, HUGE_VALF, HUGE_VALF, HUGE_VALF, 3));
}

TEST_P(Resample, ComponentsStayApartInPlanesOfAnyOrientation)
{
  const std::vector<float> pairs{ 0, 100, 2, 102, 4, 104, 6, 106 };
  const std::vector<float> expected{ 0, 100, 1, 101, 2, 102, 2, 102, 3, 103, 4, 104, 4, 104, 5, 105,
    6, 106 };
  for (const Int3 size : { Int3{ 2, 2, 1 }, Int3{ 2, 1, 2 }, Int3{ 1, 2, 2 } })
  {
    EXPECT_EQ(ApplyOn(Exec(), PlanFor(size, { 2, 2, 2 }, Kernel::Linear), pairs, 2), expected);
  }
}

TEST_P(Resample, TilesGiveTheBitsOfOnePiece)
{
  // The tight limit cuts a GPU's work into tiles; the CPU cuts work of this size anyway. An image
  // that varies along its slowest axis alone must come out as that one line does.
  const ScopedVariable limit("CUDAFILTERS_MEMORY_LIMIT", "16");
  Restart();
  const Int3 size{ 120, 110, 200 };
  const auto line = Noise<float>(size.z, 0, 1);
  std::vector<float> volume;
  std::vector<float> expected;
  for (const float value : line)
  {
    volume.insert(volume.end(), Index{ size.x } * size.y, value);
  }
  for (const float value : Line(line, 2.3, Kernel::Cubic))
  {
    expected.insert(expected.end(), Index{ 239 } * 219, value);
  }
  EXPECT_TRUE(ApplyOn(Exec(), PlanFor(size, { 2, 2, 2.3 }, Kernel::Cubic), volume) == expected);
  EXPECT_LT(Exec().Finish().peakBytes, SpanOf(expected).Bytes() / 3);
}

TEST_P(Resample, AgreesWithTheCpu)
{
  const auto input = Noise<float>(Index{ 31 } * 29 * 23 * 3, 0, 1);
  for (const Kernel kernel : AllKernels)
  {
    const Plan plan = PlanFor({ 31, 29, 23 }, { 1.9, 0.7, 2.4 }, kernel);
    CpuExecutor cpu;
    EXPECT_LT(
      LargestDifference(ApplyOn(Exec(), plan, input, 3), ApplyOn(cpu, plan, input, 3)), 1e-6);
  }
}

} // namespace
} // namespace cudafilters::test
