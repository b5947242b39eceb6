/**
 * @class pqCudaChannelsWidget
 * @brief The panel's widget for ChannelColors and ChannelWindows: a row for each component.
 */

#ifndef pqCudaChannelsWidget_h
#define pqCudaChannelsWidget_h

#include <pqPropertyWidget.h>

#include <QVariantList>

#include <vector>

class pqColorChooserButton;
class pqDoubleLineEdit;
class QCheckBox;
class vtkPVArrayInformation;
class vtkSMPropertyGroup;

class pqCudaChannelsWidget : public pqPropertyWidget
{
  Q_OBJECT
  Q_PROPERTY(QVariantList colors READ colors WRITE setColors NOTIFY colorsChanged)
  Q_PROPERTY(QVariantList windows READ windows WRITE setWindows NOTIFY windowsChanged)

public:
  pqCudaChannelsWidget(vtkSMProxy* proxy, vtkSMPropertyGroup* group, QWidget* parent = nullptr);

  QVariantList colors() const { return this->Colors; }
  void setColors(const QVariantList& colors);
  QVariantList windows() const { return this->Windows; }
  void setWindows(const QVariantList& windows);

Q_SIGNALS:
  void colorsChanged();
  void windowsChanged();

private Q_SLOTS:
  /// Shows the two lists, with a row for each component of the array.
  void refresh();

  /// Gives the two lists the rows' values, or empties them if the box is not checked.
  void commit();

  /// Fits the lists to another array's number of components.
  void followArray();

private: // NOLINT(readability-redundant-access-specifiers): the ones above are Qt's slots
  struct Row
  {
    pqColorChooserButton* Color;
    pqDoubleLineEdit* Low;
    pqDoubleLineEdit* High;
  };

  vtkSMProperty* arrayProperty() const;
  vtkPVArrayInformation* array() const;
  int channelCount() const;

  QCheckBox* Switch;
  std::vector<Row> Rows;
  QVariantList Colors;
  QVariantList Windows;
};

#endif
