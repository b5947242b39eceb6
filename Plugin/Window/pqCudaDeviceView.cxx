#include "pqCudaDeviceView.h"

#include <vtkPVCudaDeviceInformation.h>

#include <pqServer.h>
#include <vtkNew.h>
#include <vtkSMSession.h>

#include <QLabel>
#include <QLocale>
#include <QProgressBar>
#include <QVBoxLayout>

namespace
{

using Group = vtkPVCudaDeviceInformation::Group;

constexpr vtkTypeInt64 MiB = vtkTypeInt64{ 1 } << 20U;

QString Describe(const Group& group)
{
  const QString problem = QString::fromStdString(group.Problem);
  if (group.Backend == "CUDA")
  {
    return QString::fromStdString(group.DeviceName);
  }
  return group.Backend == "CPU" ? pqCudaDeviceView::tr("The CPU is in use: %1.").arg(problem)
                                : problem;
}

} // namespace

pqCudaDeviceView::pqCudaDeviceView(QWidget* parent)
  : QWidget(parent)
  , Description(new QLabel(this))
  , Memory(new QProgressBar(this))
{
  this->setObjectName("Devices");
  this->Description->setObjectName("Description");
  this->Description->setTextFormat(Qt::PlainText);
  this->Description->setTextInteractionFlags(Qt::TextSelectableByMouse);
  this->Description->setWordWrap(true);
  this->Memory->setObjectName("Memory");
  this->Memory->hide();

  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->addWidget(this->Description);
  column->addWidget(this->Memory);
}

void pqCudaDeviceView::showDevicesOf(pqServer* server)
{
  const vtkNew<vtkPVCudaDeviceInformation> devices;
  server->session()->GatherInformation(vtkPVSession::DATA_SERVER, devices, 0);

  QStringList lines;
  const Group* fullest = nullptr;
  for (const Group& group : devices->GetGroups())
  {
    const int ranks = server->getNumberOfPartitions();
    lines << (ranks > 1 ? tr("%1 of %2 ranks: ").arg(group.Ranks).arg(ranks) : QString()) +
        Describe(group);
    if (group.TotalMemory > 0 && (!fullest || group.FreeMemory < fullest->FreeMemory))
    {
      fullest = &group;
    }
  }
  this->Description->setText(lines.join('\n'));
  this->Memory->setVisible(fullest != nullptr);
  if (fullest)
  {
    this->Memory->setRange(0, static_cast<int>(fullest->TotalMemory / MiB));
    this->Memory->setValue(static_cast<int>((fullest->TotalMemory - fullest->FreeMemory) / MiB));
    this->Memory->setFormat(tr("%1 of %2 free")
                              .arg(this->locale().formattedDataSize(fullest->FreeMemory, 1),
                                this->locale().formattedDataSize(fullest->TotalMemory, 1)));
  }
}

void pqCudaDeviceView::showNotice(const QString& text)
{
  this->Description->setText(text);
  this->Memory->hide();
}
