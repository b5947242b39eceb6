#include "Tables.h"

#include "SuperpixelOutputs.h"

#include <vtkDataSetAttributes.h>
#include <vtkTable.h>

#include <algorithm>
#include <limits>

namespace cudafilters
{
namespace
{

/// Adds a column whose value number i, counted through all components, is `valueAt(i)`.
template <class T, class ValueAt>
vtkDataArray* AddColumn(
  vtkTable* table, const std::string& name, Index rows, int components, ValueAt valueAt)
{
  const Span<T> values = AddArray<T>(table->GetRowData(), name.c_str(), rows, components);
  for (Index i = 0; i < values.Size(); ++i)
  {
    values[i] = static_cast<T>(valueAt(i));
  }
  return table->GetRowData()->GetArray(name.c_str());
}

/// Adds the statistics of one array, whose components start at `firstColumn` of the moments.
void AddMoments(vtkTable* table, const turbopix::Summary& regions, const std::string& name,
  const ArrayDescription& array, Index firstColumn)
{
  using turbopix::Moments;
  const int components = array.components;
  const Index columns = regions.MomentsPerRegion();
  for (const auto& statistic :
    { std::pair("_Mean", &Moments::mean), std::pair("_StandardDeviation", &Moments::deviation),
      std::pair("_Minimum", &Moments::minimum), std::pair("_Maximum", &Moments::maximum) })
  {
    vtkDataArray* column =
      AddColumn<double>(table, name + statistic.first, regions.Regions(), components,
        [&](Index i)
        {
          return regions.moments[i / components * columns + firstColumn + i % components].*
            statistic.second;
        });
    for (int component = 0; component < components; ++component)
    {
      if (!array.componentNames[component].empty())
      {
        column->SetComponentName(component, array.componentNames[component].c_str());
      }
    }
  }
}

} // namespace

void FillTable(vtkTable* table, const turbopix::Grouping& regions, const TableLayout& layout)
{
  const turbopix::Summary& summary = *regions.summary;
  const std::string& prefix = layout.prefix;
  const Index rows = summary.Regions();
  AddColumn<int>(table, prefix + "_Id", rows, 1, [&](Index i) { return regions.ids[i]; });
  // Only a region that spans several ranks can have so many pixels.
  const bool isHuge = std::any_of(summary.sizes.begin(), summary.sizes.end(),
    [](Index size) { return size > std::numeric_limits<int>::max(); });
  const auto sizeAt = [&](Index i) { return summary.sizes[i]; };
  isHuge ? AddColumn<std::int64_t>(table, prefix + "_Size", rows, 1, sizeAt)
         : AddColumn<int>(table, prefix + "_Size", rows, 1, sizeAt);
  AddColumn<double>(table, prefix + "_PhysicalSize", rows, 1,
    [&](Index i) { return static_cast<double>(summary.sizes[i]) * layout.pixelSize; });
  AddColumn<double>(table, prefix + "_Centroid", rows, 3,
    [&](Index i) { return summary.centroids[i / 3][static_cast<int>(i % 3)]; });
  AddMoments(table, summary, prefix, layout.measured.front(), 0);
  AddColumn<double>(
    table, prefix + "_Bounds", rows, 6, [&](Index i) { return summary.bounds[i / 6][i % 6]; });
  if (layout.hasColors)
  {
    AddColumn<std::uint8_t>(
      table, prefix + "_Color", rows, 1, [&](Index i) { return regions.colors[i]; });
  }
  Index firstColumn = layout.measured.front().components;
  for (auto array = layout.measured.begin() + 1; array != layout.measured.end(); ++array)
  {
    std::string name = array->name.empty() ? "Unnamed" : array->name;
    while (table->GetColumnByName((name + "_Mean").c_str()))
    {
      name.insert(0, "Input_");
    }
    AddMoments(table, summary, name, *array, firstColumn);
    firstColumn += array->components;
  }
}

void FillAdjacency(vtkTable* table, const turbopix::Grouping& regions)
{
  const Span<const turbopix::Border> borders = SpanOf(regions.summary->borders);
  const Index rows = borders.Size();
  AddColumn<int>(
    table, FirstIdName, rows, 1, [&](Index i) { return regions.ids[borders[i].first]; });
  AddColumn<int>(
    table, SecondIdName, rows, 1, [&](Index i) { return regions.ids[borders[i].second]; });
  AddColumn<std::int64_t>(table, "Border_Size", rows, 1, [&](Index i) { return borders[i].faces; });
  AddColumn<double>(
    table, "Border_Contrast", rows, 1, [&](Index i) { return borders[i].Contrast(); });
}

} // namespace cudafilters
