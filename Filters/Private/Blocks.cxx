#include "Private/Blocks.h"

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

namespace cudafilters
{
namespace
{

bool HasPoints(vtkDataObject* data)
{
  return data && data->GetNumberOfElements(vtkDataObject::POINT) > 0;
}

bool Accepts(const LeafTypes& types, vtkDataObject* data)
{
  return HasPoints(data) &&
    std::any_of(types.inputs.begin(), types.inputs.end(),
      [&](int type) { return data->IsA(vtkDataObjectTypes::GetClassNameFromTypeId(type)) != 0; });
}

/// It stops at every node, so that ranks which hold different leaves count the blocks alike.
vtkSmartPointer<vtkCompositeDataIterator> NodesOf(vtkCompositeDataSet* composite)
{
  auto nodes = vtk::TakeSmartPointer(composite->NewIterator());
  nodes->SkipEmptyNodesOff();
  if (auto* ofTree = vtkDataObjectTreeIterator::SafeDownCast(nodes))
  {
    ofTree->VisitOnlyLeavesOff();
  }
  return nodes;
}

std::vector<Block> BlocksOfComposite(
  const LeafTypes& types, vtkCompositeDataSet* input, vtkInformationVector* ports)
{
  std::vector<vtkCompositeDataSet*> outputs;
  for (int port = 0; port < ports->GetNumberOfInformationObjects(); ++port)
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
  const auto nodes = NodesOf(input);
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

Block BlockOfPlain(const LeafTypes& types, vtkDataObject* input, vtkInformationVector* ports)
{
  if (!Accepts(types, input))
  {
    return {};
  }
  Leaf leaf{ vtkDataSet::SafeDownCast(input), {} };
  for (int port = 0; port < ports->GetNumberOfInformationObjects(); ++port)
  {
    leaf.outputs.emplace_back(vtkDataObject::GetData(ports, port));
  }
  return { leaf };
}

} // namespace

LeafTypes ImageLeaves(std::vector<int> outputs)
{
  return { { VTK_IMAGE_DATA }, std::move(outputs),
    "It needs image data; apply Resample To Image first." };
}

int AcceptLeaves(const LeafTypes& types, vtkInformation* port)
{
  port->Remove(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE());
  for (const int type : types.inputs)
  {
    port->Append(
      vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), vtkDataObjectTypes::GetClassNameFromTypeId(type));
  }
  port->Append(vtkAlgorithm::INPUT_REQUIRED_DATA_TYPE(), "vtkCompositeDataSet");
  return 1;
}

int CreateOutputs(const LeafTypes& types, const Request& request)
{
  auto* composite = vtkCompositeDataSet::GetData(request.inputs[0]);
  for (int port = 0; port < request.outputs->GetNumberOfInformationObjects(); ++port)
  {
    int type = types.outputs[port];
    if (composite)
    {
      type = composite->IsA("vtkDataObjectTree") ? composite->GetDataObjectType()
                                                 : VTK_MULTIBLOCK_DATA_SET;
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

std::vector<Block> BlocksOf(const LeafTypes& types, const Request& request, const Ranks& ranks)
{
  vtkDataObject* input = vtkDataObject::GetData(request.inputs[0]);
  auto* composite = vtkCompositeDataSet::SafeDownCast(input);
  std::vector<Block> blocks = composite
    ? BlocksOfComposite(types, composite, request.outputs)
    : std::vector<Block>(1, BlockOfPlain(types, input, request.outputs));
  Require(ranks.Any(std::any_of(
            blocks.begin(), blocks.end(), [](const Block& block) { return !block.empty(); })),
    "No block of the input has a type that this filter reads. ", types.cure);
  const std::vector<std::size_t> counts = ranks.Join(std::vector{ blocks.size() });
  blocks.resize(*std::max_element(counts.begin(), counts.end()));
  return blocks;
}

} // namespace cudafilters
