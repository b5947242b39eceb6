#include "Turbopix/Ward.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace cudafilters::turbopix
{
namespace
{

/// Added to |μ₁ − μ₂|², and far below the features' resolution. In an area of one colour it lets
/// the small groups join first, where else one would swallow the rest in quadratic time.
constexpr double TieBreak = 1e-12;

/// The groups of regions, and the cheapest join of each.
///
/// A join changes only the costs on the new group's borders, and that group looks at them all. So
/// each border has an entry in the queue that is no dearer than itself, and an entry whose partner
/// has changed can wait to be renewed until it comes up.
class Agglomeration
{
public:
  explicit Agglomeration(const Summary& regions)
    : channels_(regions.Channels())
    , means_(regions.featureSums)
    , neighbours_(NeighboursOf(regions))
    , sets_(regions.Regions())
  {
    groups_.reserve(regions.sizes.size());
    for (int region = 0; region < regions.Regions(); ++region)
    {
      groups_.push_back({ static_cast<double>(regions.sizes[region]), regions.MarkerOf(region) });
      for (double& mean : MeansOf(region))
      {
        mean /= groups_.back().size;
      }
    }
    for (int region = 0; region < regions.Regions(); ++region)
    {
      QueueCheapestJoin(region);
    }
  }

  /// Returns false if no two groups can be joined.
  bool JoinCheapest()
  {
    while (!queue_.empty())
    {
      const Entry entry = queue_.top();
      queue_.pop();
      if (groups_[entry.group].changedAt > entry.madeAt)
      {
        continue;
      }
      if (groups_[entry.partner].changedAt <= entry.madeAt)
      {
        QueueCheapestJoin(Join(entry.group, entry.partner));
        return true;
      }
      QueueCheapestJoin(entry.group);
    }
    return false;
  }

  std::vector<int> Groups() { return sets_.Numbered(); }

private:
  struct Group
  {
    double size;
    int marker;
    int changedAt = 0; ///< the number of the last join that this group took part in
    Index seenAt = 0;  ///< the number of the last search that met it
  };

  struct Entry
  {
    double cost;
    int group;
    int partner;
    int madeAt; ///< the number of joins before this entry was made

    /// The queue gives the greatest first, so the cheaper entry counts as greater.
    bool operator<(const Entry& other) const
    {
      return cost != other.cost ? cost > other.cost : group > other.group;
    }
  };

  Span<double> MeansOf(int group) { return { means_.data() + group * channels_, channels_ }; }

  double Cost(int a, int b)
  {
    double squares = TieBreak;
    for (Index channel = 0; channel < channels_; ++channel)
    {
      const double difference = MeansOf(a)[channel] - MeansOf(b)[channel];
      squares += difference * difference;
    }
    return groups_[a].size * groups_[b].size / (groups_[a].size + groups_[b].size) * squares;
  }

  /// Also brings the group's list of neighbours up to date, and drops those that it can never join.
  void QueueCheapestJoin(int group)
  {
    groups_[group].seenAt = ++searches_;
    Entry cheapest{ HUGE_VAL, group, group, joins_ };
    std::vector<int>& neighbours = neighbours_[group];
    std::size_t kept = 0;
    for (const int listed : neighbours)
    {
      const int other = sets_.Find(listed);
      if (groups_[other].seenAt != searches_ &&
        MarkersAgree(groups_[group].marker, groups_[other].marker))
      {
        groups_[other].seenAt = searches_;
        neighbours[kept++] = other;
        const double cost = Cost(group, other);
        cheapest.partner = cost < cheapest.cost ? other : cheapest.partner;
        cheapest.cost = Min(cost, cheapest.cost);
      }
    }
    neighbours.resize(kept);
    if (kept > 0)
    {
      queue_.push(cheapest);
    }
  }

  /// Returns the joined group.
  int Join(int into, int from)
  {
    if (neighbours_[into].capacity() < neighbours_[from].capacity())
    {
      std::swap(into, from);
    }
    Group& joined = groups_[into];
    joined.size += groups_[from].size;
    joined.marker = Max(joined.marker, groups_[from].marker);
    joined.changedAt = groups_[from].changedAt = ++joins_;
    const double share = groups_[from].size / joined.size;
    for (Index channel = 0; channel < channels_; ++channel)
    {
      MeansOf(into)[channel] += share * (MeansOf(from)[channel] - MeansOf(into)[channel]);
    }
    const std::vector<int> added = std::move(neighbours_[from]);
    neighbours_[into].insert(neighbours_[into].end(), added.begin(), added.end());
    sets_.Attach(from, into);
    return into;
  }

  Index channels_;
  std::vector<double> means_;
  std::vector<std::vector<int>> neighbours_; ///< of each group; some may have joined others since
  RegionSets sets_;
  std::vector<Group> groups_; ///< at the number of the group's root in `sets_`
  std::priority_queue<Entry> queue_;
  int joins_ = 0;
  Index searches_ = 0;
};

} // namespace

std::vector<int> JoinByWard(const Summary& regions, int count, const std::function<void()>& poll)
{
  constexpr int joinsPerPoll = 256;
  Agglomeration agglomeration(regions);
  for (int left = regions.Regions(); left > count && agglomeration.JoinCheapest(); --left)
  {
    if (left % joinsPerPoll == 0)
    {
      poll();
    }
  }
  return agglomeration.Groups();
}

} // namespace cudafilters::turbopix
