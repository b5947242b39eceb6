#include "pqCudaChannelsWidget.h"

#include <vtkCudaVolumePreset.h>

#include <pqColorChooserButton.h>
#include <pqCoreUtilities.h>
#include <pqDoubleLineEdit.h>
#include <vtkCommand.h>
#include <vtkPVArrayInformation.h>
#include <vtkPVDataInformation.h>
#include <vtkSMPropertyGroup.h>
#include <vtkSMSourceProxy.h>
#include <vtkSMUncheckedPropertyHelper.h>

#include <QCheckBox>
#include <QGridLayout>

#include <array>

namespace
{

constexpr int MaxChannels = 8;

} // namespace

pqCudaChannelsWidget::pqCudaChannelsWidget(
  vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , Switch(new QCheckBox(tr("Draw Components as Channels"), this))
{
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(0, 0, 0, 0);
  grid->addWidget(this->Switch, 0, 0, 1, 3);
  this->Switch->setObjectName("Switch");
  this->Switch->setToolTip(tr("Gives each of up to eight components its own colour and window."));
  connect(this->Switch, &QCheckBox::clicked, this, &pqCudaChannelsWidget::commit);
  for (int channel = 0; channel < MaxChannels; ++channel)
  {
    const Row& row = this->Rows.emplace_back(Row{
      new pqColorChooserButton(this), new pqDoubleLineEdit(this), new pqDoubleLineEdit(this) });
    row.Color->setObjectName(QString("Color%1").arg(channel));
    row.Low->setObjectName(QString("Low%1").arg(channel));
    row.High->setObjectName(QString("High%1").arg(channel));
    row.Low->setToolTip(tr("The value at which the channel is dark; blank for its least."));
    row.High->setToolTip(tr("The value at which it has its full colour; blank for its greatest."));
    grid->addWidget(row.Color, channel + 1, 0);
    grid->addWidget(row.Low, channel + 1, 1);
    grid->addWidget(row.High, channel + 1, 2);
    connect(
      row.Color, &pqColorChooserButton::chosenColorChanged, this, &pqCudaChannelsWidget::commit);
    for (const pqDoubleLineEdit* end : { row.Low, row.High })
    {
      connect(
        end, &pqDoubleLineEdit::textChangedAndEditingFinished, this, &pqCudaChannelsWidget::commit);
    }
  }
  this->addPropertyLink(this, "colors", SIGNAL(colorsChanged()), group->GetProperty("Colors"));
  this->addPropertyLink(this, "windows", SIGNAL(windowsChanged()), group->GetProperty("Windows"));
  pqCoreUtilities::connect(
    this->arrayProperty(), vtkCommand::UncheckedPropertyModifiedEvent, this, SLOT(followArray()));
  this->refresh();
}

void pqCudaChannelsWidget::setColors(const QVariantList& colors)
{
  this->Colors = colors;
  this->refresh();
}

void pqCudaChannelsWidget::setWindows(const QVariantList& windows)
{
  this->Windows = windows;
  this->refresh();
}

vtkSMProperty* pqCudaChannelsWidget::arrayProperty() const
{
  vtkSMProperty* ofFilter = this->proxy()->GetProperty("Scalars");
  return ofFilter ? ofFilter : this->proxy()->GetProperty("ColorArrayName");
}

vtkPVArrayInformation* pqCudaChannelsWidget::array() const
{
  const vtkSMPropertyHelper input(this->proxy(), "Input");
  const vtkSMUncheckedPropertyHelper selection(this->arrayProperty());
  auto* source = vtkSMSourceProxy::SafeDownCast(input.GetAsProxy());
  const char* name = selection.GetInputArrayNameToProcess();
  return source && name ? source->GetDataInformation(input.GetOutputPort())
                            ->GetArrayInformation(name, selection.GetInputArrayAssociation())
                        : nullptr;
}

int pqCudaChannelsWidget::channelCount() const
{
  const vtkPVArrayInformation* chosen = this->array();
  return chosen ? std::min(chosen->GetNumberOfComponents(), MaxChannels) : 0;
}

void pqCudaChannelsWidget::refresh()
{
  const bool isOn = !this->Colors.isEmpty() || !this->Windows.isEmpty();
  const int count = this->channelCount();
  this->Switch->setChecked(isOn);
  this->Switch->setEnabled(isOn || count > 1);
  for (int channel = 0; channel < MaxChannels; ++channel)
  {
    const auto& [color, low, high] = this->Rows[channel];
    const QSignalBlocker blocker(color);
    std::array<double, 3> rgb{};
    vtkCudaVolumePreset::GetDefaultChannelColor(channel, rgb.data());
    const auto part = [&](int i)
    { return static_cast<float>(this->Colors.value(3 * channel + i, rgb.at(i)).toDouble()); };
    color->setChosenColor(QColor::fromRgbF(part(0), part(1), part(2)));

    const int first = this->Windows.size() == 2 ? 0 : 2 * channel;
    const std::array window{ this->Windows.value(first).toDouble(),
      this->Windows.value(first + 1).toDouble() };
    std::array<double, 2> range{};
    if (channel < count)
    {
      const char* name = this->array()->GetComponentName(channel);
      color->setText(name ? name : QString::number(channel));
      this->array()->GetComponentFiniteRange(channel, range.data());
    }
    for (const auto& [edit, end] : { std::pair(low, 0), { high, 1 } })
    {
      const bool isOpen = window[0] == 0 && window[1] == 0;
      edit->setText(isOpen ? QString() : QVariant(window.at(end)).toString());
      edit->setPlaceholderText(QVariant(range.at(end)).toString());
      edit->setVisible(isOn && channel < count);
    }
    color->setVisible(isOn && channel < count);
  }
}

void pqCudaChannelsWidget::commit()
{
  QVariantList colors;
  QVariantList windows;
  for (int channel = 0; this->Switch->isChecked() && channel < this->channelCount(); ++channel)
  {
    const auto& [button, low, high] = this->Rows[channel];
    const QColor color = button->chosenColor();
    colors << double{ color.redF() } << double{ color.greenF() } << double{ color.blueF() };
    const bool isOpen = low->text().isEmpty() && high->text().isEmpty();
    for (const pqDoubleLineEdit* end : { low, high })
    {
      windows << (isOpen
          ? 0
          : (end->text().isEmpty() ? end->placeholderText() : end->text()).toDouble());
    }
  }
  this->Colors = colors;
  Q_EMIT this->colorsChanged();
  this->Windows = windows;
  Q_EMIT this->windowsChanged();
  this->refresh();
}

void pqCudaChannelsWidget::followArray()
{
  this->refresh();
  if (!this->Colors.isEmpty() && this->Colors.size() != 3 * this->channelCount())
  {
    this->Switch->setChecked(this->channelCount() > 1);
    this->commit();
  }
}
