// Plain values as one message of a client-server stream.
#pragma once

#include <vtkClientServerStream.h>

namespace cudafilters
{

template <class... Values>
void WriteMessage(vtkClientServerStream* stream, const Values&... values)
{
  ((*stream << vtkClientServerStream::Reply) << ... << values) << vtkClientServerStream::End;
}

/// False if the message holds something else.
template <class... Values>
bool ReadMessage(const vtkClientServerStream* stream, int message, Values&... values)
{
  int argument = 0;
  return (stream->GetArgument(message, argument++, &values) && ...);
}

} // namespace cudafilters
