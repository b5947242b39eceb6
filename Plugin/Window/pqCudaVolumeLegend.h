/**
 * @class pqCudaVolumeLegend
 * @brief Shows the colour legend when CUDA Volume picks an array, as ParaView does for Volume.
 */

#ifndef pqCudaVolumeLegend_h
#define pqCudaVolumeLegend_h

#include <QObject>

class pqRepresentation;
class vtkObject;

class pqCudaVolumeLegend : public QObject
{
  Q_OBJECT

public:
  using QObject::QObject;

  ///@{
  /// ParaView calls startup and shutdown as it loads and unloads the plugin.
  void startup() const;
  void shutdown() const;
  ///@}

private Q_SLOTS:
  void watch(pqRepresentation* representation);
  static void show(vtkObject* representation);
};

#endif
