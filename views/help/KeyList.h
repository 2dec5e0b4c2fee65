#pragma once

#include <QDialog>

class QMenuBar;

namespace irloom {

/// Every command of a menu bar that has keys, by menu, with what it does.
class KeyList : public QDialog {
    Q_OBJECT

public:
    KeyList(const QMenuBar& bar, QWidget* parent);
};

} // namespace irloom
