#pragma once

#include "views/passes/PassActions.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace irloom {

/// The plugins that are loaded, and the field for options. Each is in sight only once it is wanted.
class AddOnsBox : public QWidget {
    Q_OBJECT

public:
    AddOnsBox(PassAddOns& addOns, const PassActions& actions, const Theme& theme);

Q_SIGNALS:
    /// A command needs it to be in sight.
    void wanted();
    void optionsEntered();

private:
    void askForPlugin();
    void refresh();

    PassAddOns& m_addOns;
    QWidget* m_pluginRow;
    QLabel* m_plugins;
    QLineEdit* m_options;
};

} // namespace irloom
