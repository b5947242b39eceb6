/**
 * @class pqCudaSuperpixelPicker
 * @brief Selects a whole superpixel or region of CUDA Turbopix, and its row, at a click.
 *
 * It acts while the filter is the active source and the view shows its image: a picture, or a slice
 * of a volume. With Ctrl held, a click adds to the selection or takes from it.
 */

#ifndef pqCudaSuperpixelPicker_h
#define pqCudaSuperpixelPicker_h

#include <QObject>
#include <QPoint>
#include <QPointer>

#include <set>

class pqOutputPort;
class pqPipelineSource;
class pqRenderView;
class pqView;

class pqCudaSuperpixelPicker : public QObject
{
  Q_OBJECT

public:
  using QObject::QObject;

  ///@{
  /// ParaView calls startup and shutdown as it loads and unloads the plugin.
  void startup();
  void shutdown();
  ///@}

  bool eventFilter(QObject* watched, QEvent* event) override;

private:
  void watch(pqView* view);
  void click(pqRenderView* view, QPoint place, bool toggles);
  void forgetUnlessOwn();

  QPoint PressedAt;
  QPointer<pqPipelineSource> Filter; ///< the one whose `Ids` are selected
  std::set<double> Ids;
  bool IsSelecting = false;
};

#endif
