#pragma once

#include <cstdlib>
#include <optional>
#include <string>

namespace cudafilters::test
{

/// Sets an environment variable until the end of the scope.
class ScopedVariable
{
public:
  ScopedVariable(const char* name, const char* value)
    : name_(name)
  {
    if (const char* before = std::getenv(name))
    {
      before_ = before;
    }
    setenv(name, value, 1);
  }
  ScopedVariable(const ScopedVariable&) = delete;
  ScopedVariable& operator=(const ScopedVariable&) = delete;

  ~ScopedVariable()
  {
    if (before_)
    {
      setenv(name_, before_->c_str(), 1);
    }
    else
    {
      unsetenv(name_);
    }
  }

private:
  const char* name_;
  std::optional<std::string> before_;
};

} // namespace cudafilters::test
