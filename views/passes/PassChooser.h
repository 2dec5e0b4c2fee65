#pragma once

#include "views/passes/PassAddOns.h"

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace irloom {

/// A list of passes to search. A plugin's come first, then those that courses teach, each with its sentence. It deletes
/// itself.
class PassChooser : public QDialog {
    Q_OBJECT

public:
    PassChooser(const PassAddOns& addOns, QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& pass);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refill();

    std::vector<PluginPass> m_pluginPasses;
    QLineEdit* m_filter;
    QTreeWidget* m_list;
};

} // namespace irloom
