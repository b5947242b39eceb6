#include "Private/Ranks.h"

#include <vtkInformation.h>
#include <vtkMultiProcessController.h>
#include <vtkStreamingDemandDrivenPipeline.h>

#include <numeric>

namespace cudafilters
{
namespace
{

using Pipeline = vtkStreamingDemandDrivenPipeline;

/// Stands for a length.
constexpr vtkIdType Failed = -1;

std::vector<vtkIdType> ShareLengths(vtkMultiProcessController* controller, vtkIdType own)
{
  std::vector<vtkIdType> lengths(controller->GetNumberOfProcesses());
  controller->AllGather(&own, lengths.data(), 1);
  return lengths;
}

} // namespace

PieceRequest::PieceRequest(vtkInformation* output)
  : piece(output->Get(Pipeline::UPDATE_PIECE_NUMBER()))
  , pieces(std::max(output->Get(Pipeline::UPDATE_NUMBER_OF_PIECES()), 1))
  , ghostLayers(output->Get(Pipeline::UPDATE_NUMBER_OF_GHOST_LEVELS()))
{
}

Ranks::Ranks(const PieceRequest& request)
{
  vtkMultiProcessController* all = vtkMultiProcessController::GetGlobalController();
  if (all && request.pieces > 1 && request.pieces == all->GetNumberOfProcesses() &&
    request.piece == all->GetLocalProcessId())
  {
    controller_ = all;
    own_ = request.piece;
    count_ = request.pieces;
  }
}

bool Ranks::Fail() const
{
  if (!controller_)
  {
    return true;
  }
  const std::vector<vtkIdType> lengths = ShareLengths(controller_, Failed);
  return std::find(lengths.begin(), lengths.end(), Failed) - lengths.begin() == own_;
}

std::vector<std::vector<char>> Ranks::ShareBytes(const void* own, std::size_t bytes) const
{
  const auto* first = static_cast<const char*>(own);
  if (!controller_)
  {
    return { std::vector<char>(first, first + bytes) };
  }
  std::vector<vtkIdType> lengths = ShareLengths(controller_, static_cast<vtkIdType>(bytes));
  if (std::count(lengths.begin(), lengths.end(), Failed) > 0)
  {
    throw PeerFailed();
  }
  std::vector<vtkIdType> starts(lengths.size() + 1);
  std::partial_sum(lengths.begin(), lengths.end(), starts.begin() + 1);
  std::vector<char> all(starts.back());
  if (!all.empty())
  {
    const char nothing = 0;
    controller_->AllGatherV(
      bytes > 0 ? first : &nothing, all.data(), lengths[own_], lengths.data(), starts.data());
  }
  std::vector<std::vector<char>> lists;
  lists.reserve(lengths.size());
  for (int rank = 0; rank < count_; ++rank)
  {
    lists.emplace_back(all.begin() + starts[rank], all.begin() + starts[rank + 1]);
  }
  return lists;
}

} // namespace cudafilters
