/**
 * @class vtkCudaDeviceInfo
 * @brief Whether the CUDA backend can run in this process, and on which GPU.
 */

#ifndef vtkCudaDeviceInfo_h
#define vtkCudaDeviceInfo_h

#include "vtkCudaFiltersModule.h" // for the export macro

#include <vtkObject.h>

#include <string> // for the members

class VTKCUDAFILTERS_EXPORT vtkCudaDeviceInfo : public vtkObject
{
public:
  static vtkCudaDeviceInfo* New();
  vtkTypeMacro(vtkCudaDeviceInfo, vtkObject);
  void PrintSelf(ostream& os, vtkIndent indent) override;

  /// Opens the GPU that a filter would use, and returns whether that worked.
  bool Query();

  /// After Query: the GPU's name, or an empty string.
  const char* GetDeviceName() const { return this->DeviceName.c_str(); }

  /// After Query: why no GPU can be used and what cures that, or an empty string.
  const char* GetProblem() const { return this->Problem.c_str(); }

protected:
  vtkCudaDeviceInfo() = default;
  ~vtkCudaDeviceInfo() override = default;

private:
  vtkCudaDeviceInfo(const vtkCudaDeviceInfo&) = delete;
  void operator=(const vtkCudaDeviceInfo&) = delete;

  std::string DeviceName;
  std::string Problem;
};

#endif
