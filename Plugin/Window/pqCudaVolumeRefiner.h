/**
 * @class pqCudaVolumeRefiner
 * @brief Has a path-traced CUDA Volume take its samples over many frames, so the window stays
 * alive.
 */

#ifndef pqCudaVolumeRefiner_h
#define pqCudaVolumeRefiner_h

#include <QObject>

class pqView;

class pqCudaVolumeRefiner : public QObject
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
  void watch(pqView* view) const;
};

#endif
