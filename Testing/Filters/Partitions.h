// Cuts data into partitions, for the tests of pieces in one process.
#pragma once

#include <vtkAlgorithm.h>
#include <vtkImageData.h>
#include <vtkPartitionedDataSet.h>
#include <vtkSmartPointer.h>

#include <array>
#include <vector>

namespace cudafilters::test
{

using Extent = std::array<int, 6>;

inline vtkSmartPointer<vtkImageData> Cropped(vtkImageData* image, Extent extent)
{
  auto part = vtkSmartPointer<vtkImageData>::New();
  part->DeepCopy(image);
  part->Crop(extent.data());
  return part;
}

inline Extent ExtentOf(vtkImageData* image)
{
  Extent extent{};
  image->GetExtent(extent.data());
  return extent;
}

template <class Data>
vtkSmartPointer<vtkPartitionedDataSet> Partitioned(const std::vector<vtkSmartPointer<Data>>& parts)
{
  auto all = vtkSmartPointer<vtkPartitionedDataSet>::New();
  for (Data* part : parts)
  {
    all->SetPartition(all->GetNumberOfPartitions(), part);
  }
  return all;
}

inline vtkDataSet* PartitionOf(vtkAlgorithm* filter, unsigned index)
{
  return vtkPartitionedDataSet::SafeDownCast(filter->GetOutputDataObject(0))->GetPartition(index);
}

} // namespace cudafilters::test
