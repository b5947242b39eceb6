#include "Stitching.h"

#include "Ownership.h"
#include "PatchInput.h"
#include "SuperpixelOutputs.h"

#include "Turbopix/Stitch.h"

#include <vtkDataSetAttributes.h>
#include <vtkImageData.h>

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>

namespace cudafilters
{
namespace
{

using Images = std::vector<vtkSmartPointer<vtkImageData>>;

/// What a rank without pieces cannot see of the image.
struct Layout
{
  turbopix::PixelFormat format;
  bool onCells;
};

template <class T>
void Append(std::vector<T>& list, const std::vector<T>& more)
{
  list.insert(list.end(), more.begin(), more.end());
}

/// The patches of one image on this rank. All public methods are collective.
class Patchwork
{
public:
  Patchwork(Run& run, const SegmentationRequest& request, const DistributedImage& distributed,
    Images images, std::vector<SegmentedPatch>& patches)
    : run_(run)
    , ranks_(run.GetRanks())
    , request_(request)
    , distributed_(distributed)
    , patches_(patches)
  {
    Read(std::move(images));
    std::vector<Layout> own;
    own.reserve(inputs_.size());
    for (const PatchInput& input : inputs_)
    {
      own.push_back({ turbopix::FormatOf(input.Image().pixels), input.Source().onCells });
    }
    layout_ = ranks_.AllGatherV(own).front();
    whole_ = { turbopix::ImageOn(ToGrid(distributed.Geometry()), layout_.onCells, {}, {}),
      request.settings, {} };
    whole_.geometry.cuts = CutsOf(distributed);
    turbopix::RequireValid(request.settings, whole_.geometry.size, layout_.format.components);
  }

  /// Chooses one scale and one smoothing for all patches. Returns the number of valid pixels.
  Index Calibrate()
  {
    std::vector<std::vector<std::uint8_t>> hidden;
    for (std::size_t i = 0; i < patches_.size(); ++i)
    {
      std::vector<std::uint8_t>& flags = hidden.emplace_back(patches_[i].foreign);
      const auto own = inputs_[i].Image().hidden.Values<std::uint8_t>();
      std::transform(own.begin(), own.end(), flags.begin(), flags.begin(), std::bit_or<>());
    }
    whole_.calibration =
      turbopix::Calibrate(whole_.geometry.ToLattice(), layout_.format, whole_.settings,
        [&](turbopix::Quantity quantity, const turbopix::Calibration& soFar)
        {
          std::vector<turbopix::Sample> samples(patches_.size());
          ForEachPatch(
            [&](Executor& executor, std::size_t i)
            {
              turbopix::Image image = inputs_[i].Image();
              image.hidden = SpanOf(hidden[i]);
              samples[i] = turbopix::TakeSample(executor, image, whole_.settings, quantity, soFar);
            });
          return PoolOverRanks(turbopix::Pool(samples));
        });
    return whole_.calibration.validPixels;
  }

  void FetchHalos()
  {
    const Int3 start = FirstOf(distributed_.Geometry().extent);
    const Int3 closing = layout_.onCells ? NonFlatAxes(distributed_.Geometry().extent) : Int3{};
    std::vector<ImageExtent> boxes;
    for (vtkImageData* image : images_)
    {
      const ImageExtent pixels = PixelsOf(distributed_, ExtentOf(image), layout_.onCells);
      const auto [first, last] = whole_.WithHalo(FirstOf(pixels) - start, LastOf(pixels) - start);
      boxes.push_back(ExtentBetween(first + start, last + start + closing));
    }
    inputs_.clear();
    images_.clear();
    Read(FetchPatches(request_.filter, distributed_, boxes));
  }

  /// Segments each patch, and tells it the parts that the others have found in its halo.
  void FindParts()
  {
    std::vector<turbopix::Claims> claims;
    for (std::size_t i = 0; i < patches_.size(); ++i)
    {
      run_.BeginPiece(i, patches_.size());
      std::vector<int> superpixels;
      run_.RunOnBackend([&](Executor& executor)
        { superpixels = turbopix::SegmentPatch(executor, whole_, PatchAt(i)); });
      // The index of a patch's first tile is a number that no other patch has.
      const auto number = static_cast<int>(
        &distributed_.LocalTile(patches_[i].pieces.front()) - distributed_.Tiles().data());
      claims.emplace_back(PatchAt(i), number, std::move(superpixels));
    }
    ExchangeClaims(claims);
    parts_.resize(patches_.size());
    ForEachPatch(
      [&](Executor& executor, std::size_t i)
      {
        parts_[i] =
          turbopix::FindParts(executor, PatchAt(i), claims[i].Labels(), claims[i].Origins());
      });
    Index own = 0;
    for (const turbopix::PatchParts& parts : parts_)
    {
      own += parts.Count();
    }
    const std::vector<Index> counts = ranks_.AllGatherV(std::vector{ own });
    const Index total = std::accumulate(counts.begin(), counts.end(), Index{});
    turbopix::IdFormat().RequireRoomFor(total);
    totalParts_ = static_cast<int>(total);
    ExchangeParts(
      static_cast<int>(std::accumulate(counts.begin(), counts.begin() + ranks_.Rank(), Index{})));
  }

  /// Joins the parts into superpixels, and returns their summary.
  turbopix::Summary Stitch()
  {
    std::vector<turbopix::Summary> own(patches_.size());
    ForEachPatch(
      [&](Executor& executor, std::size_t i)
      {
        own[i] =
          turbopix::MeasureParts(executor, whole_, PatchAt(i), parts_[i], AllParts(i), totalParts_);
      });
    turbopix::Summary parts;
    turbopix::Summary::ForEachList(
      [&](auto list)
      {
        for (const turbopix::Summary& summary : own)
        {
          Append(parts.*list, summary.*list);
        }
        parts.*list = ranks_.AllGatherV(parts.*list);
      });
    std::vector<turbopix::Origin> origins;
    for (const turbopix::PatchParts& each : parts_)
    {
      Append(origins, each.origins);
    }
    superpixelOf_ = turbopix::Stitch(parts, ranks_.AllGatherV(origins));
    return Contract(parts, superpixelOf_);
  }

  /// Gives the segmentation's patches their arrays.
  void Draw(Segmentation& segmentation)
  {
    ForEachPatch(
      [&](Executor& executor, std::size_t i)
      {
        SetGeometry(patches_[i].image, GeometryOf(images_[i]));
        turbopix::Results results =
          AddSuperpixelArrays(patches_[i].image, inputs_[i].Source(), segmentation.format.asUInt16);
        results.earlierIds = request_.earlierIds;
        turbopix::DrawPatch(executor, whole_, PatchAt(i), AllParts(i), SpanOf(superpixelOf_),
          *segmentation.superpixels, results);
        segmentation.measured = inputs_[i].Measured();
      });
  }

private:
  static constexpr const char* PartsName = "Parts";

  void Read(Images images)
  {
    images_ = std::move(images);
    for (std::size_t i = 0; i < images_.size(); ++i)
    {
      const bool onCells = inputs_.emplace_back(request_.filter, images_[i]).Source().onCells;
      patches_[i].foreign =
        ForeignPixels(distributed_, patches_[i].pieces, ExtentOf(images_[i]), onCells);
    }
  }

  template <class Step>
  void ForEachPatch(Step step)
  {
    for (std::size_t i = 0; i < patches_.size(); ++i)
    {
      run_.RunOnBackend([&](Executor& executor) { step(executor, i); });
      run_.Poll();
    }
  }

  turbopix::Patch PatchAt(std::size_t i) const
  {
    return { inputs_[i].Image(),
      FirstOf(ExtentOf(images_[i])) - FirstOf(distributed_.Geometry().extent),
      SpanOf(patches_[i].foreign) };
  }

  Span<const int> AllParts(std::size_t i) const { return SpanOf(allParts_[i]); }

  turbopix::Sample PoolOverRanks(const turbopix::Sample& own) const
  {
    const std::vector<Index> pixels = ranks_.AllGatherV(std::vector{ own.pixels });
    std::vector<turbopix::Sample> samples;
    for (std::vector<double>& values : ranks_.AllGather(own.values))
    {
      samples.push_back({ pixels[samples.size()], std::move(values) });
    }
    return turbopix::Pool(samples);
  }

  /// Sends each patch's claims to the patches that own those pixels.
  void ExchangeClaims(std::vector<turbopix::Claims>& claims) const
  {
    struct Message
    {
      std::size_t piece;
      turbopix::Claim claim;
    };
    const Int3 start = FirstOf(distributed_.Geometry().extent);
    std::vector<std::vector<Message>> outgoing(ranks_.Count());
    std::map<std::size_t, std::size_t> patchOfPiece;
    for (std::size_t i = 0; i < patches_.size(); ++i)
    {
      const std::vector<std::size_t>& own = patches_[i].pieces;
      for (const std::size_t piece : own)
      {
        patchOfPiece[piece] = i;
      }
      for (const std::size_t index : distributed_.TilesIntersecting(ExtentOf(images_[i])))
      {
        const DistributedImage::Tile& tile = distributed_.Tiles()[index];
        const ImageExtent box =
          PixelsOf(distributed_, Intersection(tile.owned, ExtentOf(images_[i])), layout_.onCells);
        if (!IsOneOf(distributed_, own, tile))
        {
          for (const turbopix::Claim& claim :
            claims[i].In(FirstOf(box) - start, LastOf(box) - start))
          {
            outgoing[tile.rank].push_back({ tile.index, claim });
          }
        }
      }
    }
    for (const std::vector<Message>& messages : ranks_.AllToAll(outgoing))
    {
      for (const Message& message : messages)
      {
        claims[patchOfPiece.at(message.piece)].Yield(message.claim);
      }
    }
  }

  /// Fills `allParts_`, in which this rank's parts are numbered from `first` on.
  void ExchangeParts(int first)
  {
    // The tiles send one more than the numbers, since a gap between them is fetched as 0.
    std::map<std::size_t, vtkSmartPointer<vtkImageData>> tiles;
    std::vector<ImageExtent> boxes;
    for (std::size_t i = 0; i < patches_.size(); ++i)
    {
      const OutputArray numbers = NewArray(VTK_INT, PartsName, 1, SpanOf(parts_[i].parts).Size());
      std::transform(parts_[i].parts.begin(), parts_[i].parts.end(),
        std::get<Span<int>>(numbers.values).begin(),
        [=](int part) { return part == turbopix::Masked ? 0 : first + part + 1; });
      first += parts_[i].Count();
      const ImageExtent& box = boxes.emplace_back(ExtentOf(images_[i]));
      for (const std::size_t piece : patches_[i].pieces)
      {
        ImageGeometry geometry = distributed_.Geometry();
        geometry.extent = distributed_.LocalTile(piece).owned;
        if (!geometry.IsEmpty())
        {
          vtkImageData* tile = tiles[piece] = vtkSmartPointer<vtkImageData>::New();
          SetGeometry(tile, geometry);
          AttributesOf(tile, layout_.onCells)
            ->AddArray(CopyOfBox(numbers.array, PixelsOf(distributed_, box, layout_.onCells),
              PixelsOf(distributed_, geometry.extent, layout_.onCells), 0));
        }
      }
    }
    std::vector<vtkImageData*> inOrder;
    inOrder.reserve(tiles.size());
    for (const auto& entry : tiles)
    {
      inOrder.push_back(entry.second);
    }
    for (vtkImageData* image : DistributedImage(ranks_, inOrder).Fetch(boxes))
    {
      const InputArray numbers(AttributesOf(image, layout_.onCells)->GetArray(PartsName));
      const Span<const int> fetched = numbers.View().Values<int>();
      std::transform(fetched.begin(), fetched.end(), allParts_.emplace_back(fetched.Size()).begin(),
        [](int number) { return number - 1; });
    }
  }

  Run& run_;
  const Ranks& ranks_;
  const SegmentationRequest& request_;
  const DistributedImage& distributed_;
  std::vector<SegmentedPatch>& patches_;
  Layout layout_{};
  turbopix::WholeImage whole_;

  // For each patch.
  Images images_;
  std::deque<PatchInput> inputs_;
  std::vector<turbopix::PatchParts> parts_;
  std::vector<std::vector<int>> allParts_;

  int totalParts_ = 0;
  std::vector<int> superpixelOf_; ///< for each part
};

} // namespace

void SegmentInPatches(Run& run, const SegmentationRequest& request,
  const DistributedImage& distributed, Images images, Segmentation& segmentation)
{
  Patchwork patchwork(run, request, distributed, std::move(images), segmentation.patches);
  segmentation.format.RequireRoomFor(Min<Index>(request.settings.count, patchwork.Calibrate()));
  patchwork.FetchHalos();
  patchwork.FindParts();
  segmentation.superpixels = std::make_shared<turbopix::Summary>(patchwork.Stitch());
  segmentation.format.RequireRoomFor(segmentation.superpixels->Regions());
  patchwork.Draw(segmentation);
}

} // namespace cudafilters
