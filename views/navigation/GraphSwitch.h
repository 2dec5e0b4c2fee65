#pragma once

#include "views/theme/Theme.h"

#include <QWidget>

class QButtonGroup;

namespace irloom {

enum class GraphKind : std::uint8_t { ControlFlow, Calls };

/// "Control flow · Call graph", at the end of the signature bar.
class GraphSwitch : public QWidget {
    Q_OBJECT

public:
    explicit GraphSwitch(const Theme& theme, QWidget* parent = nullptr);

    void setKind(GraphKind kind);

Q_SIGNALS:
    void chosen(irloom::GraphKind kind);

private:
    QButtonGroup* m_buttons;
};

} // namespace irloom
