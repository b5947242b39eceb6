/**
 * @class pqCudaViewCameraButton
 * @brief The button that gives CUDA Volume Raycast the camera of the view that shows its volume.
 */

#ifndef pqCudaViewCameraButton_h
#define pqCudaViewCameraButton_h

#include <pqPropertyWidget.h>

class pqCudaViewCameraButton : public pqPropertyWidget
{
  Q_OBJECT

public:
  pqCudaViewCameraButton(vtkSMProxy* filter, vtkSMProperty* property, QWidget* parent = nullptr);

private:
  void takeCamera();
};

#endif
