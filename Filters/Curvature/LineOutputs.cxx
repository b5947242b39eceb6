#include "LineOutputs.h"

#include "Common/Arrays.h"

#include "Curvature/DirectionLines.h"

#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkNew.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>

#include <algorithm>

namespace cudafilters
{
namespace
{

template <class T>
void AddCopy(vtkFieldData* fields, const char* name, const std::vector<T>& values)
{
  std::copy(values.begin(), values.end(), AddArray<T>(fields, name, SpanOf(values).Size()).begin());
}

} // namespace

void DrawDirectionLines(Run& run, vtkPolyData* surface, const curvature::Results& results,
  double area, int count, vtkPolyData* output)
{
  if (count == 0)
  {
    return;
  }
  const InputArray points(surface->GetPoints()->GetData());
  std::vector<curvature::DirectionLine> lines;
  run.RunOnBackend([&](Executor& executor)
    { lines = DirectionLinesOf(executor, points.View(), results, area, count); });
  const Index lineCount = SpanOf(lines).Size();
  if (lineCount == 0)
  {
    return;
  }
  vtkNew<vtkPoints> ends;
  ends->SetDataTypeToDouble();
  vtkNew<vtkCellArray> cells;
  const Span<std::uint8_t> isMaximum =
    AddArray<std::uint8_t>(output->GetCellData(), "Is_Maximum", lineCount);
  const Span<double> curvatures =
    AddArray<double>(output->GetCellData(), "Principal_Curvature", lineCount);
  for (Index line = 0; line < lineCount; ++line)
  {
    for (const Double3 end : lines[line].ends)
    {
      ends->InsertNextPoint(end.x, end.y, end.z);
    }
    cells->InsertNextCell({ 2 * line, 2 * line + 1 });
    isMaximum[line] = lines[line].isMaximum;
    curvatures[line] = lines[line].curvature;
  }
  output->SetPoints(ends);
  output->SetLines(cells);
}

void DrawCrestLines(const curvature::CrestLines& lines, vtkPolyData* output)
{
  if (lines.points.empty())
  {
    return;
  }
  vtkNew<vtkPoints> points;
  points->SetDataTypeToDouble();
  for (const Double3 point : lines.points)
  {
    points->InsertNextPoint(point.x, point.y, point.z);
  }
  vtkNew<vtkCellArray> cells;
  for (std::size_t line = 0; line + 1 < lines.offsets.size(); ++line)
  {
    cells->InsertNextCell(static_cast<int>(lines.offsets[line + 1] - lines.offsets[line]));
    for (Index k = lines.offsets[line]; k < lines.offsets[line + 1]; ++k)
    {
      cells->InsertCellPoint(lines.connectivity[k]);
    }
  }
  output->SetPoints(points);
  output->SetLines(cells);
  AddCopy(output->GetPointData(), "Principal_Curvature", lines.curvatures);
  AddCopy(output->GetCellData(), "Is_Ridge", lines.isRidge);
  AddCopy(output->GetCellData(), "Strength", lines.strengths);
  output->GetCellData()->SetActiveScalars("Strength");
}

} // namespace cudafilters
