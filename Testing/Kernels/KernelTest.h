#pragma once

#include "Core/Backend.h"
#include "Core/Error.h"
#include "Support/Compare.h"
#include "Support/Scenes.h"
#include "Support/ScopedVariable.h"

#include <gmock/gmock.h>

#include <memory>
#include <string>

namespace cudafilters::test
{

/// Runs once on each backend, and is skipped where that backend cannot run.
class KernelTest : public testing::TestWithParam<Backend>
{
protected:
  void SetUp() override
  {
    try
    {
      Restart();
    }
    catch (const Error& error)
    {
      GTEST_SKIP() << error.what();
    }
  }

  /// Starts a new run, under the environment as it is now.
  void Restart() { executor_ = ChooseBackend(GetParam()).executor; }

  Executor& Exec() { return *executor_; }

private:
  std::unique_ptr<Executor> executor_;
};

inline auto Throws(const std::string& message)
{
  return testing::ThrowsMessage<Error>(testing::HasSubstr(message));
}

} // namespace cudafilters::test

#define ON_EACH_BACKEND(Suite)                                                                     \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(Backend::Cpu, Backend::Cuda),                  \
    [](const auto& info) { return info.param == Backend::Cpu ? "CPU" : "CUDA"; })
