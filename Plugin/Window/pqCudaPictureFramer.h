/**
 * @class pqCudaPictureFramer
 * @brief Shows CUDA Volume Raycast's picture well at its first Apply.
 *
 * The picture is a 2D image with other bounds than its volume, so the old camera may miss it. If
 * the user has set that camera, the picture gets a view of its own, and otherwise the camera turns
 * to it. Scripts and state files keep their own camera.
 */

#ifndef pqCudaPictureFramer_h
#define pqCudaPictureFramer_h

#include <QObject>

class pqPipelineSource;

class pqCudaPictureFramer : public QObject
{
  Q_OBJECT

public:
  using QObject::QObject;

  ///@{
  /// ParaView calls startup and shutdown as it loads and unloads the plugin.
  void startup() const;
  void shutdown() const;
  ///@}

private:
  void watch(pqPipelineSource* source) const;
};

#endif
