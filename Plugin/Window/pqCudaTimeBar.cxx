#include "pqCudaTimeBar.h"

#include <QPainter>

#include <numeric>

QString pqCudaTimeBar::legend()
{
  QStringList entries;
  for (const Part& part : Parts)
  {
    entries << QString("<font color='%1'>&#9632;</font>&nbsp;%2")
                 .arg(QColor(part.Color).name(), tr(part.Name));
  }
  return entries.join("&nbsp; ");
}

void pqCudaTimeBar::paint(
  QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
  QStyledItemDelegate::paint(painter, option, index);
  const QVariantList seconds = index.data(SecondsRole).toList();
  const double whole = std::accumulate(seconds.begin(), seconds.end(), 0.0,
    [](double sum, const QVariant& part) { return sum + part.toDouble(); });
  if (whole <= 0)
  {
    return;
  }
  constexpr int margin = 3;
  const QRectF bar = option.rect.adjusted(margin, 0, -margin, -2 * margin);
  double left = bar.left();
  const auto* part = Parts.begin();
  for (const QVariant& time : seconds)
  {
    const double width = bar.width() * time.toDouble() / whole;
    painter->fillRect(QRectF(left, bar.top(), width, bar.height()), QColor(part++->Color));
    left += width;
  }
}
