// Loops over the blocks of composite data. The filters communicate with other ranks, so they cannot
// leave that loop to VTK's composite pipeline.
#pragma once

#include "Common/RunGuarded.h"

#include <vtkDataObject.h>
#include <vtkSmartPointer.h>

#include <vector>

class vtkDataSet;

namespace cudafilters
{

/// One non-empty data set of the input, and the filter's output for it on each port.
struct Leaf
{
  vtkDataSet* input;
  std::vector<vtkSmartPointer<vtkDataObject>> outputs;

  template <class Type>
  Type* Output(std::size_t port) const
  {
    return Type::SafeDownCast(outputs[port]);
  }
};

/// This rank's pieces of one mesh or image: a plain data set, one leaf of a composite, or the
/// partitions of a vtkPartitionedDataSet. It is empty if the rank has no piece.
using Block = std::vector<Leaf>;

/// The data types that a filter reads and writes, as VTK type ids such as VTK_IMAGE_DATA.
struct LeafTypes
{
  std::vector<int> inputs;
  std::vector<int> outputs; ///< one for each port
  const char* advice;       ///< tells the user what to do with an input of another type
};

/// The LeafTypes of a filter that reads images.
LeafTypes ImageLeafTypes(std::vector<int> outputs = { VTK_IMAGE_DATA });

/// Implements FillInputPortInformation. It accepts any type, so that the filter itself can refuse
/// an input and say what to do about it.
int AcceptAnyData(vtkInformation* port);

bool IsAmr(vtkDataObject* data);

/// Implements RequestDataObject. The outputs get `types.outputs`, or the input's type if that is
/// composite and the filter does not merge its blocks. An AMR input gives multiblock outputs.
int CreateOutputs(const LeafTypes& types, const Request& request, bool mergesBlocks = false);

/// This rank's blocks of the input, with an output on each port that `types.outputs` lists. Leaves
/// of a type not in `types.inputs` are left out.
std::vector<Block> LocalBlocksOf(const LeafTypes& types, const Request& request);

/// The same for any data, with `types.outputs` empty unless there are `outputs`.
std::vector<Block> LocalBlocksOf(
  const LeafTypes& types, vtkDataObject* input, vtkInformationVector* outputs = nullptr);

/// Splits the input into blocks, equally many on every rank, and creates their outputs. Leaves of a
/// type not in `types.inputs` are left out with a warning; if all are, it throws an Error.
/// Collective.
std::vector<Block> BlocksOf(const LeafTypes& types, const Request& request, Run& run);

/// Calls `work(block)` for each block of the input, giving each an equal part of the progress.
template <class BlockWork>
void ForEachBlock(const LeafTypes& types, const Request& request, Run& run, BlockWork work)
{
  const std::vector<Block> blocks = BlocksOf(types, request, run);
  for (std::size_t i = 0; i < blocks.size(); ++i)
  {
    run.BeginPart(i, blocks.size());
    work(blocks[i]);
  }
}

template <class Type>
std::vector<Type*> InputsOf(const Block& block)
{
  std::vector<Type*> inputs;
  inputs.reserve(block.size());
  for (const Leaf& leaf : block)
  {
    inputs.push_back(Type::SafeDownCast(leaf.input));
  }
  return inputs;
}

} // namespace cudafilters
