#include "app/files/Notices.h"

#include <QFileDialog>

namespace irloom {

namespace {

/// Of a filter such as "LLVM IR (*.ll)".
QString suffixOf(const QString& filter) {
    return filter.section("*.", -1).chopped(1);
}

} // namespace

QMessageBox& openMessage(QWidget* parent, QMessageBox::Icon icon, const QString& text, const QString& detail,
                         QMessageBox::StandardButtons buttons) {
    auto* box = new QMessageBox(icon, "irloom", {}, buttons, parent);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    // Not informative text, which Qt 6.4 may take for HTML whatever the format is.
    box->setText(text + "\n\n" + detail);
    box->open();
    return *box;
}

void askFilesToOpen(QWidget* parent, const QString& folder, const std::function<void(const QString&)>& chosen) {
    auto* dialog =
        new QFileDialog(parent, QObject::tr("Open"), folder,
                        QObject::tr("LLVM IR, C and C++ (*.ll *.LL *.bc *.c *.cpp *.cc *.cxx);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent,
                     [chosen](const QStringList& paths) { std::ranges::for_each(paths, chosen); });
    dialog->open();
}

void askFileToWrite(QWidget* parent, const QString& title, const QString& suggestion, const QStringList& filters,
                    const std::function<void(const QString&)>& chosen) {
    auto* dialog = new QFileDialog(parent, title, suggestion);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setNameFilters(filters);
    dialog->setDefaultSuffix(suffixOf(filters.front()));
    QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                     [dialog](const QString& filter) { dialog->setDefaultSuffix(suffixOf(filter)); });
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    dialog->open();
}

} // namespace irloom
