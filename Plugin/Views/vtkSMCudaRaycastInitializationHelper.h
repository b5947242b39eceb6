/**
 * @class vtkSMCudaRaycastInitializationHelper
 * @brief Fits a new CUDA Volume Raycast's custom camera and volume property to its input.
 *
 * The camera then sees the whole volume, and the property has the array's colour and opacity maps.
 * MergeBlocks is chosen as for CUDA Resample.
 */

#ifndef vtkSMCudaRaycastInitializationHelper_h
#define vtkSMCudaRaycastInitializationHelper_h

#include "vtkCudaViewsModule.h" // for the export macro

#include "vtkSMCudaResampleInitializationHelper.h"

class VTKCUDAVIEWS_EXPORT vtkSMCudaRaycastInitializationHelper
  : public vtkSMCudaResampleInitializationHelper
{
public:
  static vtkSMCudaRaycastInitializationHelper* New();
  vtkTypeMacro(vtkSMCudaRaycastInitializationHelper, vtkSMCudaResampleInitializationHelper);

  void PostInitializeProxy(vtkSMProxy* filter, vtkPVXMLElement*, vtkMTimeType) override;

protected:
  vtkSMCudaRaycastInitializationHelper() = default;
  ~vtkSMCudaRaycastInitializationHelper() override = default;

private:
  vtkSMCudaRaycastInitializationHelper(const vtkSMCudaRaycastInitializationHelper&) = delete;
  void operator=(const vtkSMCudaRaycastInitializationHelper&) = delete;
};

#endif
