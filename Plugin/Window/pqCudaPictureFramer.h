/**
 * @class pqCudaPictureFramer
 * @brief Turns the camera to CUDA Volume Raycast's picture at its first Apply.
 *
 * The picture does not lie where its volume does. Scripts and state files keep their own camera.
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
  /// ParaView calls these as it loads and unloads the plugin.
  void startup() const;
  void shutdown() const;
  ///@}

private:
  void watch(pqPipelineSource* filter) const;
};

#endif
