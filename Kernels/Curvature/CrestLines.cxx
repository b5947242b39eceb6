#include "Curvature/CrestLines.h"

#include "Core/Span.h"

namespace cudafilters::curvature
{
namespace
{

/// Appends the line that runs on from the crossing `start`, and marks its crossings as used.
void AppendLine(const std::vector<Crossing>& crossings, int start, bool isRidge,
  std::vector<bool>& isUsed, CrestLines& lines)
{
  const Index firstPoint = SpanOf(lines.points).Size();
  double strength = 0;
  int previous = -1;
  for (int at = start; at >= 0;)
  {
    const Crossing& here = crossings[at];
    if (previous >= 0)
    {
      strength += Length(here.position - crossings[previous].position) *
        (here.sharpness + crossings[previous].sharpness) / 2;
    }
    if (isUsed[at])
    {
      lines.connectivity.push_back(firstPoint);
      break;
    }
    isUsed[at] = true;
    lines.connectivity.push_back(SpanOf(lines.points).Size());
    lines.points.push_back(here.position);
    lines.curvatures.push_back(isRidge ? here.curvature : -here.curvature);
    const int next = here.next[0] == previous ? here.next[1] : here.next[0];
    previous = at;
    at = next;
  }
  lines.offsets.push_back(SpanOf(lines.connectivity).Size());
  lines.isRidge.push_back(isRidge ? 1 : 0);
  lines.strengths.push_back(strength);
}

} // namespace

void AppendLines(const std::vector<Crossing>& crossings, bool isRidge, CrestLines& lines)
{
  std::vector<bool> isUsed(crossings.size());
  // Open lines are traced from an end. Whatever is left then is closed.
  for (const int links : { 1, 2 })
  {
    for (int start = 0; start < SpanOf(crossings).Size(); ++start)
    {
      const auto [a, b] = crossings[start].next;
      if (!isUsed[start] && (a >= 0 ? 1 : 0) + (b >= 0 ? 1 : 0) == links)
      {
        AppendLine(crossings, start, isRidge, isUsed, lines);
      }
    }
  }
}

} // namespace cudafilters::curvature
