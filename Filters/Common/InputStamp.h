// Tells whether an input has changed since an earlier run.
#pragma once

#include <array>

class vtkAlgorithm;
class vtkDataObject;

namespace cudafilters
{

/// An input's modification time and time step. Equal stamps mean unchanged data.
using InputStamp = std::array<double, 2>;

/// The stamp of `data`, which is the input on `port` of `consumer` or one of its leaves. The stamp
/// changes when the data or an upstream algorithm is modified, and with the time step. Unlike the
/// data's MTime, it stays the same when a source only passes the same data on again, as ParaView's
/// sources do for every update of a filter that selects an array.
InputStamp StampOf(vtkAlgorithm* consumer, int port, vtkDataObject* data, int connection = 0);

} // namespace cudafilters
