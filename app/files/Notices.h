#pragma once

#include <QMessageBox>

#include <functional>

namespace irloom {

/// Dialogs that return at once and delete themselves. All text is shown as it is.

QMessageBox& openMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                         QMessageBox::StandardButtons buttons = QMessageBox::Ok);

void askFilesToOpen(QWidget* parent, const QString& folder, const std::function<void(const QString&)>& chosen);

/// Each filter names one suffix, which is added to a name that has none.
void askFileToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                    const std::function<void(const QString&)>& chosen);

} // namespace irloom
