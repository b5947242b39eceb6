/**
 * @class pqCudaSuperpixelDisplay
 * @brief Shows CUDA Turbopix's result well, at its first Apply and as its arrays come and go.
 *
 * A picture keeps its own colours, under the outlines. A volume becomes a slice of the means, since
 * its outlines would be an opaque block. Scripts and state files keep their own displays.
 */

#ifndef pqCudaSuperpixelDisplay_h
#define pqCudaSuperpixelDisplay_h

#include <QObject>

class pqPipelineSource;

class pqCudaSuperpixelDisplay : public QObject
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
  void watch(pqPipelineSource* filter) const;
};

#endif
