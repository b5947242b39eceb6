#pragma once

#include "KernelTest.h"
#include "Support/Labels.h"

#include "Turbopix/Turbopix.h"

namespace cudafilters::test
{

template <class T>
struct Segmented
{
  int count = 0;
  std::vector<int> ids;
  std::vector<std::uint8_t> boundary;
  std::vector<int> sizes;
  std::vector<T> means;
  turbopix::Summary table{};
  std::vector<Double3> points{};
  std::vector<int> offsets{};
  std::vector<int> connectivity{};
  std::vector<int> firstIds{};
  std::vector<int> secondIds{};
};

template <class T>
Segmented<T> SegmentOn(Executor& executor, const std::vector<T>& values, Int3 size,
  const turbopix::Settings& settings, Double3 spacing = { 1, 1, 1 },
  const std::vector<std::uint8_t>& hidden = {}, const std::vector<int>& markers = {})
{
  const auto pixels = static_cast<std::size_t>(Count(size));
  const auto components = static_cast<int>(values.size() / pixels);
  Segmented<T> s{ 0, std::vector<int>(pixels, -7), std::vector<std::uint8_t>(pixels, 7),
    std::vector<int>(pixels, -7), std::vector<T>(values.size()) };
  const auto makeOutlines = [&](Index points, Index cells, int perCell)
  {
    s.points.resize(points);
    s.offsets.resize(cells + 1);
    s.connectivity.resize(cells * perCell);
    s.firstIds.resize(cells);
    s.secondIds.resize(cells);
    return turbopix::Outlines{ ViewOfVectors(WritableSpanOf(s.points)), WritableSpanOf(s.offsets),
      WritableSpanOf(s.connectivity), WritableSpanOf(s.firstIds), WritableSpanOf(s.secondIds) };
  };
  s.table = turbopix::Run(executor,
    { { SpanOf(values), components }, size,
      { { spacing.x, 0, 0 }, { 0, spacing.y, 0 }, { 0, 0, spacing.z } }, {}, SpanOf(hidden),
      SpanOf(markers) },
    settings,
    { WritableSpanOf(s.ids), WritableSpanOf(s.boundary), WritableSpanOf(s.sizes),
      { WritableSpanOf(s.means), components }, makeOutlines, 0, { true, true } });
  s.count = s.table.Regions();
  return s;
}

inline constexpr std::array BothMethods{ turbopix::Method::Refined, turbopix::Method::LevelSet };

} // namespace cudafilters::test
