/**
 * @class pqCudaMonitor
 * @brief The dock panel CUDA Monitor: the active server's GPU, and what each filter's run cost.
 *
 * It asks the server only while it is visible.
 */

#ifndef pqCudaMonitor_h
#define pqCudaMonitor_h

#include <QDockWidget>

class pqCudaDeviceView;
class pqCudaRunsView;

class pqCudaMonitor : public QDockWidget
{
  Q_OBJECT

public:
  explicit pqCudaMonitor(QWidget* parent = nullptr);

private:
  void refresh();

  pqCudaDeviceView* Devices;
  pqCudaRunsView* Runs;
};

#endif
