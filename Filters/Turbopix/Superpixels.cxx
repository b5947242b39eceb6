#include "Superpixels.h"

#include "CellsAroundPoints.h"
#include "Common/HiddenPixels.h"
#include "Ownership.h"
#include "PatchInput.h"
#include "SuperpixelOutputs.h"
#include "Tables.h"
#include "vtkCudaTurbopix.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>
#include <vtkPolyData.h>
#include <vtkTable.h>

#include <utility>

namespace cudafilters
{
namespace
{

/// One image of the input, with this rank's pieces of it.
struct InputImage
{
  Block pieces;
  DistributedImage distributed;
  int count; ///< of superpixels to aim for
};

/// A block is one image, unless its pieces lie on different grids. Each of those is then an image,
/// with a share of the superpixels. Collective.
std::vector<InputImage> ImagesOf(const Ranks& ranks, const std::vector<Block>& blocks, int count)
{
  std::vector<InputImage> images;
  for (const Block& block : blocks)
  {
    DistributedImage distributed(ranks, InputsOf<vtkImageData>(block));
    if (distributed.SharesOneGrid())
    {
      images.push_back({ block, std::move(distributed), count });
      continue;
    }
    const auto pointsOf = [](const DistributedImage::Tile& tile)
    { return static_cast<double>(Count(SizeOf(tile.extent))); };
    double points = 0;
    for (const DistributedImage::Tile& tile : distributed.Tiles())
    {
      points += pointsOf(tile);
    }
    for (const DistributedImage::Tile& tile : distributed.Tiles())
    {
      const Block piece = tile.rank == ranks.Rank() ? Block{ block[tile.index] } : Block();
      // A count below 1 is passed on unchanged, so that the kernels refuse it.
      images.push_back({ piece, DistributedImage(ranks, InputsOf<vtkImageData>(piece)),
        Max(RoundTo<int>(count * pointsOf(tile) / points), Min(count, 1)) });
    }
  }
  return images;
}

/// Writes the outputs of this rank's pieces of one image.
struct OutputWriter
{
  vtkCudaTurbopix* filter;
  const InputImage& image;
  const Segmentation& segmentation;
  const turbopix::Grouping& grouping;
  bool merges;

  /// Returns the patch's geometry with all the new arrays.
  vtkSmartPointer<vtkImageData> DrawRegions(
    Run& run, const SegmentedPatch& patch, bool tracesOutlines) const
  {
    auto drawn = vtkSmartPointer<vtkImageData>::New();
    drawn->ShallowCopy(patch.image);
    vtkDataSetAttributes* arrays = AttributesOf(drawn, segmentation.IsOnCells());
    const InputArray ids(arrays->GetArray(SuperpixelIdName));
    const Index pixels = ids.View().Tuples();
    turbopix::RegionResults results;
    if (merges)
    {
      results.ids = AddIdArray(arrays, RegionIdName, pixels, segmentation.format.asUInt16);
    }
    if (filter->GetComputeColors())
    {
      results.colors =
        AddArray<std::uint8_t>(arrays, merges ? RegionColorName : SuperpixelColorName, pixels);
    }
    if (tracesOutlines)
    {
      results.makeOutlines =
        OutlinesInto(image.pieces[patch.pieces.front()].Output<vtkPolyData>(OutlinesPort));
    }
    if (!results.Empty())
    {
      run.RunOnBackend(
        [&](Executor& executor)
        {
          turbopix::DrawRegions(executor,
            turbopix::ImageOn(ToGrid(GeometryOf(drawn)), segmentation.IsOnCells(), {}, {}),
            { ids.View(), segmentation.format, SpanOf(patch.foreign) }, grouping, results);
        });
    }
    return drawn;
  }

  /// Gives a piece its input's arrays, and its part of those in `drawn`.
  void WriteImage(std::size_t piece, vtkImageData* drawn) const
  {
    const DistributedImage& distributed = image.distributed;
    const bool onCells = segmentation.IsOnCells();
    auto* output = image.pieces[piece].Output<vtkImageData>(0);
    output->ShallowCopy(image.pieces[piece].input);
    HideRefinedCells(output);
    vtkDataSetAttributes* arrays = AttributesOf(output, onCells);
    const ImageExtent& extent = distributed.LocalTile(piece).extent;
    for (const char* name : TurbopixArrayNames)
    {
      arrays->RemoveArray(name); // that of an earlier filter would not match these superpixels
      if (vtkDataArray* array = AttributesOf(drawn, onCells)->GetArray(name))
      {
        const bool isId =
          name == std::string(SuperpixelIdName) || name == std::string(RegionIdName);
        arrays->AddArray(CopyOfBox(array, PixelsOf(distributed, ExtentOf(drawn), onCells),
          PixelsOf(distributed, extent, onCells), isId ? segmentation.format.masked : 0));
      }
    }
    arrays->SetActiveScalars(SuperpixelMeanName);

    if (filter->GetIdsAsCellData() && !onCells)
    {
      const bool isSplit = distributed.Tiles().size() > 1;
      const ImageExtent points = ExtentOf(output);
      const Int3 nonFlatAxes = NonFlatAxes(isSplit ? distributed.Geometry().extent : points);
      TurnPointsIntoCells(output, nonFlatAxes);
      if (isSplit)
      {
        DropForeignCells(
          output, points, ForeignPixels(distributed, { piece }, extent, false), nonFlatAxes);
      }
    }
  }

  /// The image's first piece gets the rows, and the others only the columns.
  void WriteTables(std::size_t piece) const
  {
    const turbopix::Grouping none{ std::make_shared<turbopix::Summary>() };
    const bool isFirst = &image.distributed.LocalTile(piece) == image.distributed.Tiles().data();
    const Leaf& leaf = image.pieces[piece];
    if (filter->GetComputeTable())
    {
      const PointGrid grid = ToGrid(GeometryOf(segmentation.patches.front().image));
      FillTable(leaf.Output<vtkTable>(TablePort), isFirst ? grouping : none,
        { merges ? "Region" : "Superpixel", segmentation.measured, turbopix::PixelMeasure(grid),
          filter->GetComputeColors() });
    }
    if (filter->GetComputeAdjacency())
    {
      FillAdjacency(leaf.Output<vtkTable>(AdjacencyPort), isFirst ? grouping : none);
    }
  }
};

/// Raises the warning that the rank with the image's first piece has, and returns that rank's
/// counts. Collective.
RegionCounts ShareOutcome(
  Run& run, const InputImage& image, RegionCounts counts, const std::string& warning)
{
  const Ranks& ranks = run.GetRanks();
  const int first = image.distributed.Tiles().front().rank;
  const std::vector<char> text =
    ranks.AllGather(std::vector(warning.begin(), warning.end()))[first];
  if (!text.empty())
  {
    run.Warn({ text.begin(), text.end() });
  }
  return ranks.AllGatherV(std::vector{ counts })[first];
}

} // namespace

RegionCounts SegmentBlocks(
  Run& run, vtkCudaTurbopix* filter, const std::vector<Block>& blocks, Segmentations& kept)
{
  turbopix::Settings settings = SettingsOf(filter);
  const bool merges = turbopix::Merges(settings, filter->GetMarkerArrayName() != nullptr);
  const turbopix::SummaryParts parts{ filter->GetComputeTable(),
    merges || filter->GetComputeAdjacency() || filter->GetComputeColors() };
  const std::vector<InputImage> images = ImagesOf(run.GetRanks(), blocks, settings.count);

  // `kept` stays empty if the run fails.
  Segmentations segmentations = std::exchange(kept, {});
  if (run.GetRanks().Any(
        segmentations.images.size() != images.size() || (parts.graph && !segmentations.haveGraphs)))
  {
    segmentations = { {}, parts.graph };
  }
  RegionCounts total;
  for (std::size_t i = 0; i < images.size(); ++i)
  {
    run.BeginPart(i, images.size());
    const InputImage& image = images[i];
    settings.count = image.count;
    // Unmerged superpixels are best outlined while they are still on the backend.
    turbopix::MakeOutlines makeOutlines;
    if (filter->GetComputeOutlines() && !merges && !image.pieces.empty())
    {
      makeOutlines = OutlinesInto(image.pieces.front().Output<vtkPolyData>(OutlinesPort));
    }
    if (i == segmentations.images.size())
    {
      segmentations.images.push_back(Segment(run, { filter, settings, total.superpixels, parts },
        image.pieces, image.distributed, makeOutlines));
    }
    const Segmentation& segmentation = segmentations.images[i];
    const turbopix::Grouping grouping =
      turbopix::GroupSuperpixels(segmentation.superpixels, settings,
        merges ? turbopix::IdFormat::For(settings, segmentation.format.asUInt16, total.regions)
               : segmentation.format,
        filter->GetComputeColors(), [&] { run.Poll(); });

    const OutputWriter writer{ filter, image, segmentation, grouping, merges };
    for (const SegmentedPatch& patch : segmentation.patches)
    {
      const auto drawn =
        writer.DrawRegions(run, patch, filter->GetComputeOutlines() && (merges || makeOutlines));
      for (const std::size_t piece : patch.pieces)
      {
        writer.WriteImage(piece, drawn);
        writer.WriteTables(piece);
      }
    }
    if (!image.distributed.Tiles().empty())
    {
      const RegionCounts own = ShareOutcome(run, image,
        { segmentation.superpixels->Regions(), merges ? grouping.summary->Regions() : 0 },
        grouping.warning);
      total = { total.superpixels + own.superpixels, total.regions + own.regions };
    }
  }
  kept = std::move(segmentations);
  return total;
}

} // namespace cudafilters
