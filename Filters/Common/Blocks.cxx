#include "Common/Blocks.h"

#include "Core/Error.h"

#include <vtkAlgorithm.h>
#include <vtkDataObjectTreeIterator.h>
#include <vtkDataObjectTypes.h>
#include <vtkDataSet.h>
#include <vtkFieldData.h>
#include <vtkInformation.h>
#include <vtkInformationVector.h>
#include <vtkPartitionedDataSet.h>

#include <algorithm>
#include <set>

namespace cudafilters
{
namespace
{

bool Accepts(const LeafTypes& types, vtkDataObject* data)
{
  return HasContent(data) &&
    std::any_of(types.inputs.begin(), types.inputs.end(),
      [&](int type) { return data->IsA(vtkDataObjectTypes::GetClassNameFromTypeId(type)) != 0; });
}

/// The class names, joined by "or", of the non-empty leaves that the filter cannot read.
/// Collective.
std::string UnsupportedTypeNames(const LeafTypes& types, vtkDataObject* input, const Ranks& ranks)
{
  std::set<int> own;
  for (vtkDataObject* leaf : vtkCompositeDataSet::GetDataSets<vtkDataObject>(input))
  {
    if (HasContent(leaf) && !Accepts(types, leaf))
    {
      own.insert(leaf->GetDataObjectType());
    }
  }
  const std::vector<int> all = ranks.AllGatherV(std::vector(own.begin(), own.end()));
  std::string names;
  for (const int type : std::set(all.begin(), all.end()))
  {
    names += Text(names.empty() ? "" : " or ", vtkDataObjectTypes::GetClassNameFromTypeId(type));
  }
  return names;
}

/// Returns an iterator that also visits empty and inner nodes, so that ranks which hold different
/// leaves number the blocks alike.
vtkSmartPointer<vtkCompositeDataIterator> NewNodeIterator(vtkCompositeDataSet* composite)
{
  auto nodes = vtk::TakeSmartPointer(composite->NewIterator());
  nodes->SkipEmptyNodesOff();
  if (auto* treeIterator = vtkDataObjectTreeIterator::SafeDownCast(nodes);
      treeIterator && !IsAmr(composite))
  {
    treeIterator->VisitOnlyLeavesOff();
  }
  return nodes;
}

std::vector<Block> BlocksOfComposite(
  const LeafTypes& types, vtkCompositeDataSet* input, vtkInformationVector* ports)
{
  std::vector<vtkCompositeDataSet*> outputs;
  for (int port = 0; port < static_cast<int>(types.outputs.size()); ++port)
  {
    outputs.push_back(vtkCompositeDataSet::GetData(ports, port));
    outputs.back()->CopyStructure(input);
    outputs.back()->GetFieldData()->PassData(input->GetFieldData());
  }
  std::vector<Block> blocks;
  unsigned partitionsLeft = 0;
  const auto enter = [&](vtkDataObject* node)
  {
    if (auto* partitioned = vtkPartitionedDataSet::SafeDownCast(node))
    {
      blocks.emplace_back();
      partitionsLeft = partitioned->GetNumberOfPartitions();
    }
  };
  enter(input);
  const auto nodes = NewNodeIterator(input);
  for (nodes->InitTraversal(); nodes->IsDoneWithTraversal() == 0; nodes->GoToNextItem())
  {
    vtkDataObject* node = nodes->GetCurrentDataObject();
    if (vtkCompositeDataSet::SafeDownCast(node))
    {
      enter(node);
      continue;
    }
    if (partitionsLeft == 0)
    {
      blocks.emplace_back();
    }
    partitionsLeft -= Min(partitionsLeft, 1U);
    if (Accepts(types, node))
    {
      Leaf& leaf = blocks.back().emplace_back(Leaf{ vtkDataSet::SafeDownCast(node), {} });
      for (std::size_t port = 0; port < outputs.size(); ++port)
      {
        leaf.outputs.push_back(
          vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(types.outputs[port])));
        outputs[port]->SetDataSet(nodes, leaf.outputs.back());
      }
    }
  }
  return blocks;
}

Block BlockOfNonComposite(const LeafTypes& types, vtkDataObject* input, vtkInformationVector* ports)
{
  if (!Accepts(types, input))
  {
    return {};
  }
  Leaf leaf{ vtkDataSet::SafeDownCast(input), {} };
  for (int port = 0; port < static_cast<int>(types.outputs.size()); ++port)
  {
    leaf.outputs.emplace_back(vtkDataObject::GetData(ports, port));
  }
  return { leaf };
}

} // namespace

bool IsAmr(vtkDataObject* data)
{
  // From VTK 9.6 on, AMR derives from vtkAMRDataObject, a tree whose iterator visits only leaves.
  return data->IsA("vtkUniformGridAMR") || data->IsA("vtkAMRDataObject");
}

LeafTypes ImageLeafTypes(std::vector<int> outputs)
{
  return { { VTK_IMAGE_DATA }, std::move(outputs),
    "It needs image data; apply Resample To Image first." };
}

int AcceptAnyData(vtkInformation* port)
{
  port->Set(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkDataObject");
  return 1;
}

int CreateOutputs(const LeafTypes& types, const Request& request, bool mergesBlocks)
{
  auto* composite = vtkCompositeDataSet::GetData(request.inputs[0]);
  for (int port = 0; port < request.outputs->GetNumberOfInformationObjects(); ++port)
  {
    int type = types.outputs[port];
    if (composite && !mergesBlocks)
    {
      type = IsAmr(composite) ? VTK_MULTIBLOCK_DATA_SET : composite->GetDataObjectType();
    }
    vtkDataObject* output = vtkDataObject::GetData(request.outputs, port);
    if (!output || output->GetDataObjectType() != type)
    {
      request.outputs->GetInformationObject(port)->Set(vtkDataObject::DATA_OBJECT(),
        vtk::TakeSmartPointer(vtkDataObjectTypes::NewDataObject(type)));
    }
  }
  return 1;
}

std::vector<Block> LocalBlocksOf(const LeafTypes& types, const Request& request)
{
  return LocalBlocksOf(types, vtkDataObject::GetData(request.inputs[0]), request.outputs);
}

std::vector<Block> LocalBlocksOf(
  const LeafTypes& types, vtkDataObject* input, vtkInformationVector* outputs)
{
  auto* composite = vtkCompositeDataSet::SafeDownCast(input);
  return composite ? BlocksOfComposite(types, composite, outputs)
                   : std::vector<Block>(1, BlockOfNonComposite(types, input, outputs));
}

std::vector<Block> BlocksOf(const LeafTypes& types, const Request& request, Run& run)
{
  const Ranks& ranks = run.GetRanks();
  vtkDataObject* input = vtkDataObject::GetData(request.inputs[0]);
  std::vector<Block> blocks = LocalBlocksOf(types, request);
  const std::string unsupported = UnsupportedTypeNames(types, input, ranks);
  Require(ranks.Any(std::any_of(
            blocks.begin(), blocks.end(), [](const Block& block) { return !block.empty(); })),
    vtkCompositeDataSet::SafeDownCast(input) ? "Each block of the input" : "The input", " is a ",
    unsupported, ", which this filter does not read. ", types.advice);
  if (!unsupported.empty())
  {
    run.Warn(Text("Each block that is a ", unsupported,
      " is left out, since this filter does not read it. ", types.advice));
  }
  const std::vector<std::size_t> counts = ranks.AllGatherV(std::vector{ blocks.size() });
  blocks.resize(*std::max_element(counts.begin(), counts.end()));
  return blocks;
}

} // namespace cudafilters
