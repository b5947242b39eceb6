#include "pqCudaOptionalNumberWidget.h"

#include <pqDoubleLineEdit.h>
#include <vtkType.h>

#include <QCheckBox>
#include <QHBoxLayout>
#include <QLocale>

pqCudaOptionalNumberWidget::pqCudaOptionalNumberWidget(
  vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent)
  : pqPropertyWidget(proxy, parent)
  , IsSet(new QCheckBox(this))
  , Number(new pqDoubleLineEdit(this))
{
  this->IsSet->setObjectName("CheckBox");
  this->Number->setObjectName("LineEdit");
  this->Number->setText("0");
  this->Number->setEnabled(false);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(0, 0, 0, 0);
  row->addWidget(this->IsSet);
  row->addWidget(this->Number, 1);
  connect(this->IsSet, &QCheckBox::toggled, this->Number, &QWidget::setEnabled);
  connect(this->IsSet, &QCheckBox::toggled, this, &pqCudaOptionalNumberWidget::valueChanged);
  connect(this->Number, &QLineEdit::textChanged, this, &pqCudaOptionalNumberWidget::valueChanged);
  this->addPropertyLink(this, "value", SIGNAL(valueChanged()), property);
  // With Auto Apply, the filter runs when the box is ticked or the typing ends, not at each key.
  this->setChangeAvailableAsChangeFinished(false);
  connect(this->IsSet, &QCheckBox::toggled, this, &pqPropertyWidget::changeFinished);
  connect(this->Number, &pqLineEdit::textChangedAndEditingFinished, this,
    &pqPropertyWidget::changeFinished);
}

double pqCudaOptionalNumberWidget::value() const
{
  return this->IsSet->isChecked() ? this->Number->text().toDouble() : VTK_DOUBLE_MIN;
}

void pqCudaOptionalNumberWidget::setValue(double value)
{
  if (value > VTK_DOUBLE_MIN && value != this->Number->text().toDouble())
  {
    this->Number->setText(QString::number(value, 'g', QLocale::FloatingPointShortest));
  }
  this->IsSet->setChecked(value > VTK_DOUBLE_MIN);
}
