/**
 * @class pqCudaOptionalNumberWidget
 * @brief A check box and a number, for a property in which VTK_DOUBLE_MIN stands for "none".
 */

#ifndef pqCudaOptionalNumberWidget_h
#define pqCudaOptionalNumberWidget_h

#include <pqPropertyWidget.h>

class QCheckBox;
class pqDoubleLineEdit;

class pqCudaOptionalNumberWidget : public pqPropertyWidget
{
  Q_OBJECT
  Q_PROPERTY(double value READ value WRITE setValue NOTIFY valueChanged)

public:
  pqCudaOptionalNumberWidget(vtkSMProxy* proxy, vtkSMProperty* property, QWidget* parent = nullptr);

  double value() const;
  void setValue(double value);

Q_SIGNALS:
  void valueChanged();

private:
  QCheckBox* IsSet;
  pqDoubleLineEdit* Number;
};

#endif
