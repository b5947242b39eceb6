#include "PictureRelay.h"

namespace cudafilters
{
namespace
{

/// With this many bands for each rank, a rank waits for a third of the time or less.
constexpr int BandsPerRank = 2;

/// Moves a list from one rank to another. Collective.
template <class T>
void Deliver(const Ranks& ranks, std::vector<T> list, int from, int to, Span<T> target)
{
  std::vector<std::vector<T>> lists(static_cast<std::size_t>(ranks.Count()));
  lists[to] = std::move(list);
  list = std::move(ranks.AllToAll(lists)[from]);
  std::copy(list.begin(), list.end(), target.begin());
}

} // namespace

void RelayPicture(Run& run, const std::vector<int>& frontToBack, int root, Int3 size,
  const HostPicture& picture, const CastBand& cast)
{
  const Ranks& ranks = run.GetRanks();
  const auto casters = static_cast<int>(frontToBack.size());
  const auto place = static_cast<int>(
    std::find(frontToBack.begin(), frontToBack.end(), ranks.Rank()) - frontToBack.begin());
  const bool isLast = place == casters - 1;
  const bool needsDelivery = frontToBack.back() != root;
  std::vector<std::uint8_t> rgba(isLast && needsDelivery ? 4 * Count(size) : 0);
  std::vector<float> depth(rgba.size() / 4);
  const HostPicture own =
    needsDelivery ? HostPicture{ WritableSpanOf(rgba), WritableSpanOf(depth) } : picture;

  const int bandRows = raycast::TileSide *
    DivideRoundingUp(size.y, raycast::TileSide * Max(BandsPerRank * (casters - 1), 1));
  const int bands = DivideRoundingUp(size.y, bandRows);
  std::vector<float> before;
  for (int round = 0; round < casters + bands - 1; ++round)
  {
    std::vector<std::vector<float>> after(static_cast<std::size_t>(ranks.Count()));
    if (const int band = round - place; place < casters && band >= 0 && band < bands)
    {
      const int rows = Min(bandRows, size.y - band * bandRows);
      const Index first = Index{ band } * bandRows * size.x;
      const Index pixels = Index{ rows } * size.x;
      const HostPicture part = isLast
        ? HostPicture{ own.rgba.Slice(4 * first, 4 * pixels), own.depth.Slice(first, pixels) }
        : HostPicture{};
      const raycast::Relay relay{ band * bandRows, rows, SpanOf(before),
        isLast ? nullptr : &after[frontToBack[place + 1]] };
      run.BeginPiece(band, bands);
      run.RunOnBackend([&](Executor& executor) { cast(executor, part, relay); });
    }
    after = ranks.AllToAll(after);
    before = place > 0 ? std::move(after[frontToBack[place - 1]]) : std::vector<float>();
  }
  if (needsDelivery)
  {
    Deliver(ranks, std::move(rgba), frontToBack.back(), root, picture.rgba);
    Deliver(ranks, std::move(depth), frontToBack.back(), root, picture.depth);
  }
}

} // namespace cudafilters
