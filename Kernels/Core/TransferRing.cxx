#include "Core/TransferRing.h"

#include <omp.h>

#include <atomic>
#include <cstdint>
#include <cstring>
#include <exception>

namespace cudafilters
{
namespace
{

/// Below this, the driver's cost for each copy outweighs what another thread gains.
constexpr std::size_t SmallestChunkBytes = 256 * KiB;

/// A stretch of one array of a transfer.
struct Stretch
{
  std::size_t array = 0;
  std::size_t offset = 0;
  std::size_t bytes = 0;
};

/// The chunks of a transfer, which the lanes take in turn.
class ChunkQueue
{
public:
  /// Cuts an array wherever `phase` plus the offset is a multiple of the chunk size.
  void Add(std::size_t array, std::size_t bytes, std::size_t chunkBytes, std::size_t phase)
  {
    for (std::size_t offset = 0; offset < bytes; offset += chunks_.back().bytes)
    {
      const std::size_t toBoundary = chunkBytes - (phase + offset) % chunkBytes;
      chunks_.push_back({ array, offset, Min(toBoundary, bytes - offset) });
    }
  }

  std::size_t Size() const { return chunks_.size(); }

  /// Takes a piece off a lane's chunk, after taking a new chunk if that is used up. The piece is
  /// empty when the transfer has no more.
  Stretch NextPiece(Stretch& chunk, std::size_t pieceBytes)
  {
    if (chunk.bytes == 0)
    {
      const std::size_t next = next_++;
      chunk = next < chunks_.size() ? chunks_[next] : Stretch{};
    }
    const Stretch piece{ chunk.array, chunk.offset, Min(pieceBytes, chunk.bytes) };
    chunk.offset += piece.bytes;
    chunk.bytes -= piece.bytes;
    return piece;
  }

private:
  std::vector<Stretch> chunks_;
  std::atomic<std::size_t> next_{ 0 };
};

} // namespace

TransferRing::TransferRing(int device, Shape shape)
  : device_(device)
  , slotBytes_(shape.slotBytes)
  , lanes_(static_cast<std::size_t>(Min(shape.lanes, omp_get_num_procs())))
{
  void* pinned = nullptr;
  Check(cudaMallocHost(&pinned, lanes_.size() * 2 * slotBytes_), "pinning transfer buffers");
  pinned_.reset(pinned);
  auto* next = static_cast<std::byte*>(pinned);
  for (Lane& lane : lanes_)
  {
    lane.stream = MakeStream();
    for (Slot& slot : lane.slots)
    {
      slot = { next, MakeEvent(cudaEventDisableTiming) };
      next += slotBytes_;
    }
  }
}

std::size_t TransferRing::ChunkBytes(std::size_t totalBytes) const
{
  // A whole huge page each, so that no two threads fault in the same one, unless that would leave
  // lanes idle.
  std::size_t chunk = HugePageBytes;
  while (chunk > SmallestChunkBytes && chunk * lanes_.size() > totalBytes)
  {
    chunk /= 2;
  }
  return chunk;
}

template <class Work>
void TransferRing::OnLanes(std::size_t chunks, Work work)
{
  const std::size_t lanes = Min(chunks, lanes_.size());
  std::exception_ptr failure;
  // The team keeps its full size even for a few chunks: OpenMP ends the threads that a smaller
  // team leaves out, and starting them again takes longer than a small transfer.
#pragma omp parallel if (lanes > 1)
  {
    const auto thread = static_cast<std::size_t>(omp_get_thread_num());
    if (thread < lanes)
    {
      Lane& lane = lanes_[thread];
      try
      {
        Check(cudaSetDevice(device_), "choosing the GPU");
        work(lane);
      }
      catch (...)
      {
        cudaStreamSynchronize(lane.stream.get());
#pragma omp critical(CudaFiltersTransferFailure)
        failure = std::current_exception();
      }
    }
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}

void TransferRing::Upload(void* target, std::size_t bytes, const Producer& produce)
{
  static constexpr const char* doing = "uploading";
  ChunkQueue queue;
  queue.Add(0, bytes, ChunkBytes(bytes), 0);
  OnLanes(queue.Size(),
    [&](Lane& lane)
    {
      Stretch chunk;
      for (std::size_t turn = 0;; ++turn)
      {
        const Stretch piece = queue.NextPiece(chunk, slotBytes_);
        if (piece.bytes == 0)
        {
          break;
        }
        const Slot& slot = lane.slots[turn % 2];
        Check(cudaEventSynchronize(slot.moved.get()), doing);
        produce(slot.memory, piece.offset, piece.bytes);
        Check(cudaMemcpyAsync(static_cast<std::byte*>(target) + piece.offset, slot.memory,
                piece.bytes, cudaMemcpyHostToDevice, lane.stream.get()),
          doing);
        Check(cudaEventRecord(slot.moved.get(), lane.stream.get()), doing);
      }
      Check(cudaStreamSynchronize(lane.stream.get()), doing);
    });
}

void TransferRing::Download(const std::vector<Copy>& copies)
{
  static constexpr const char* doing = "downloading";
  std::size_t totalBytes = 0;
  for (const Copy& copy : copies)
  {
    totalBytes += copy.bytes;
  }
  ChunkQueue queue;
  for (std::size_t i = 0; i < copies.size(); ++i)
  {
    queue.Add(
      i, copies[i].bytes, ChunkBytes(totalBytes), reinterpret_cast<std::uintptr_t>(copies[i].to));
  }
  OnLanes(queue.Size(),
    [&](Lane& lane)
    {
      Stretch chunk;
      const auto request = [&](const Slot& slot)
      {
        const Stretch piece = queue.NextPiece(chunk, slotBytes_);
        if (piece.bytes > 0)
        {
          Check(cudaMemcpyAsync(slot.memory,
                  static_cast<const std::byte*>(copies[piece.array].from) + piece.offset,
                  piece.bytes, cudaMemcpyDeviceToHost, lane.stream.get()),
            doing);
          Check(cudaEventRecord(slot.moved.get(), lane.stream.get()), doing);
        }
        return piece;
      };
      Stretch piece = request(lane.slots[0]);
      for (std::size_t turn = 0; piece.bytes > 0; ++turn)
      {
        const Stretch next = request(lane.slots[(turn + 1) % 2]);
        std::byte* target = static_cast<std::byte*>(copies[piece.array].to) + piece.offset;
        *target = {}; // takes a fresh page's fault while the bus is still at work
        const Slot& slot = lane.slots[turn % 2];
        Check(cudaEventSynchronize(slot.moved.get()), doing);
        std::memcpy(target, slot.memory, piece.bytes);
        piece = next;
      }
    });
}

} // namespace cudafilters
