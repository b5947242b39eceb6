#include "Core/CInterface.h"
#include "Core/ScratchArray.h"
#include "Turbopix/Turbopix.h"

#include <algorithm>
#include <optional>
#include <set>

using namespace cudafilters;
using namespace cudafilters::turbopix;

namespace
{

MakeOutlines OutlinesFrom(Call& call, cfAllocator allocator)
{
  if (!allocator)
  {
    return {};
  }
  return [&call, allocator](Index points, Index cells, int cornersPerCell)
  {
    return Outlines{ call.Allocate(allocator, "points", CF_FLOAT64, points, 3),
      call.Allocate(allocator, "offsets", CF_INT32, cells + 1, 1),
      call.Allocate(allocator, "connectivity", CF_INT32, cells * cornersPerCell, 1),
      call.Allocate(allocator, "firstIds", CF_INT32, cells, 1),
      call.Allocate(allocator, "secondIds", CF_INT32, cells, 1) };
  };
}

/// One image of a call, with its checked arrays.
class Item
{
public:
  Item(Call& call, const Settings& settings, const cfSuperpixelInput& input,
    const cfSuperpixelArrays& arrays)
    : call_(call)
    , settings_(settings)
    , arrays_(arrays)
    , viewed_(call.Input(input.image))
    , image_(ImageOn(viewed_.grid, viewed_.onCells, viewed_.values, viewed_.hidden))
    , givenIds_(Beside(input.superpixels, "superpixels"))
  {
    Require(givenIds_.Empty() ||
        (givenIds_.Components() == 1 && givenIds_.format == ValueFormat::Native &&
          (givenIds_.Holds<int>() || givenIds_.Holds<std::uint16_t>())),
      "The array superpixels must have one component of CF_INT32 or CF_UINT16.");
    image_.markers = Beside(input.markers, "markers");
    columns_ = image_.pixels.Components();
    for (int i = 0; i < input.otherCount; ++i)
    {
      const ArrayView other = Beside((&Required(input.others, "others"))[i], "others");
      Require(!other.Empty(), "An array of others has no data. Leave it out.");
      columns_ += image_.others.emplace_back(other).Components();
    }

    const Int3 size = image_.size;
    const cfType meanType = IsHalf(viewed_.values.format) ? CF_FLOAT32 : input.image.values.type;
    results_ = { call.Output(arrays.ids, "ids", size, 1, { CF_INT32, CF_UINT16 }),
      call.Output(arrays.boundary, "boundary", size, 1, { CF_UINT8 }),
      call.Output(arrays.sizes, "sizes", size, 1, { CF_INT32 }),
      call.Output(arrays.means, "means", size, image_.pixels.Components(), { meanType }) };
    regions_ = { call.Output(arrays.regions, "regions", size, 1, { CF_INT32, CF_UINT16 }),
      call.Output(arrays.colors, "colors", size, 1, { CF_UINT8 }), {} };
    const bool merges = Merges(settings, !image_.markers.Empty());
    (merges ? regions_.makeOutlines : results_.makeOutlines) = OutlinesFrom(call, arrays.outlines);
    results_.parts = { arrays.table != nullptr, merges || arrays.adjacency || WantsColors() };
  }

  /// The caller's allocator of outlines must be called on the caller's thread, so a job that has
  /// one counts as too large to share the GPU.
  double Bytes() const
  {
    if (image_.pixels.Empty())
    {
      return 0;
    }
    return arrays_.outlines ? HUGE_VAL : WorkingBytes(image_, settings_, false);
  }

  bool HasPixels() const { return !image_.pixels.Empty(); }

  void Compute(Executor& executor)
  {
    if (!HasPixels())
    {
      return;
    }
    Image image = image_;
    std::vector<OwnedArray> held;
    const auto makeNative = [&](ArrayView& array)
    { array = held.emplace_back(AsNative(executor, array)).view; };
    makeNative(image.pixels);
    makeNative(image.markers);
    std::for_each(image.others.begin(), image.others.end(), makeNative);

    Results results = results_;
    std::optional<ScratchArray<int>> ids;
    if (results.ids.Empty() && !regions_.Empty())
    {
      results.ids = ids.emplace(executor, BackendLocation(executor), Count(image.size)).View();
    }
    auto superpixels =
      std::make_shared<const Summary>(Run(executor, image, settings_, results, givenIds_));
    count_ = superpixels->Regions();
    grouping_ = GroupSuperpixels(std::move(superpixels), settings_,
      IdFormat::For(settings_, regions_.ids.Holds<std::uint16_t>()), WantsColors(),
      [&] { executor.Progress().PollIfDue(); });
    if (!regions_.Empty())
    {
      DrawRegions(executor, image, { results.ids, results.Format(settings_) }, grouping_, regions_);
    }
  }

  const std::string& Warning() const { return grouping_.warning; }

  void Deliver() const
  {
    if (arrays_.table)
    {
      DeliverTable();
    }
    if (arrays_.adjacency)
    {
      DeliverAdjacency();
    }
    if (arrays_.count)
    {
      *arrays_.count = count_;
    }
  }

private:
  ArrayView Beside(const cfArray& array, const char* name)
  {
    const ArrayView view = call_.Input(array, name);
    return view.Empty() ? view : view.Reshaped(viewed_.Size());
  }

  bool WantsColors() const { return !regions_.colors.Empty() || arrays_.hasColorColumn != 0; }

  void DeliverTable() const
  {
    const Summary& table = *grouping_.summary;
    const auto deliver = [&](const char* name, int components, auto valueAt)
    { call_.Deliver(arrays_.table, name, table.Regions(), components, valueAt); };
    const double pixelSize = PixelMeasure(viewed_.grid);
    deliver("ids", 1, [&](Index i) { return grouping_.ids[i]; });
    deliver("sizes", 1, [&](Index i) { return static_cast<int>(table.sizes[i]); });
    deliver(
      "physicalSizes", 1, [&](Index i) { return static_cast<double>(table.sizes[i]) * pixelSize; });
    deliver(
      "centroids", 3, [&](Index i) { return table.centroids[i / 3][static_cast<int>(i % 3)]; });
    deliver("bounds", 6, [&](Index i) { return table.bounds[i / 6][i % 6]; });
    deliver("means", columns_, [&](Index i) { return table.moments[i].mean; });
    deliver("deviations", columns_, [&](Index i) { return table.moments[i].deviation; });
    deliver("minima", columns_, [&](Index i) { return table.moments[i].minimum; });
    deliver("maxima", columns_, [&](Index i) { return table.moments[i].maximum; });
    if (arrays_.hasColorColumn != 0)
    {
      deliver("colors", 1, [&](Index i) { return static_cast<std::uint8_t>(grouping_.colors[i]); });
    }
  }

  void DeliverAdjacency() const
  {
    const Span<const Border> borders = SpanOf(grouping_.summary->borders);
    const auto deliver = [&](const char* name, auto valueAt)
    { call_.Deliver(arrays_.adjacency, name, borders.Size(), 1, valueAt); };
    deliver("firstIds", [&](Index i) { return grouping_.ids[borders[i].first]; });
    deliver("secondIds", [&](Index i) { return grouping_.ids[borders[i].second]; });
    deliver("sizes", [&](Index i) { return std::int64_t{ borders[i].faces }; });
    deliver("contrasts", [&](Index i) { return borders[i].Contrast(); });
  }

  Call& call_;
  const Settings& settings_;
  const cfSuperpixelArrays& arrays_;
  Call::Image viewed_;
  Image image_;
  ArrayView givenIds_;
  int columns_ = 0; ///< the components of all measured arrays
  Results results_;
  RegionResults regions_;
  int count_ = 0;
  Grouping grouping_{ std::make_shared<const Summary>() };
};

void SegmentAll(
  Call& call, const cfSuperpixelInput* inputs, const cfSuperpixelArrays* results, int count)
{
  const auto settings = call.ReadSettings<Settings>();
  std::vector<Item> items;
  items.reserve(Max(count, 0));
  double bytes = 0;
  for (int i = 0; i < count; ++i)
  {
    items.emplace_back(
      call, settings, (&Required(inputs, "inputs"))[i], (&Required(results, "results"))[i]);
    bytes = Max(bytes, items.back().Bytes());
  }
  if (std::any_of(items.begin(), items.end(), std::mem_fn(&Item::HasPixels)))
  {
    call.RunOnBackend([&](Executor& executor)
      { executor.RunJobs(count, bytes, [&](Executor& own, Index i) { items[i].Compute(own); }); });
  }
  std::set<std::string> warnings{ "" };
  for (const Item& item : items)
  {
    item.Deliver();
    if (warnings.insert(item.Warning()).second)
    {
      call.Warn(item.Warning());
    }
  }
}

} // namespace

const cfSettingInfo* cfTurbopixSettings()
{
  return SettingInfos<Settings>();
}

cfStatus cfTurbopix(const cfImage* image, const cfSuperpixelArrays* results,
  const cfOptions* options, cfReport* report)
{
  return Call::Guarded(options, report,
    [&](Call& call)
    {
      const cfSuperpixelInput input{ Required(image, "image"), {}, nullptr, 0, {} };
      SegmentAll(call, &input, results, 1);
    });
}

cfStatus cfTurbopixBatch(const cfSuperpixelInput* inputs, const cfSuperpixelArrays* results,
  int count, const cfOptions* options, cfReport* report)
{
  return Call::Guarded(
    options, report, [&](Call& call) { SegmentAll(call, inputs, results, count); });
}
