#pragma once

#include <QDialog>

class QLineEdit;
class QTreeWidget;

namespace irloom {

/// A list of passes to search. Those that courses teach come first, each with its sentence. It deletes itself.
class PassChooser : public QDialog {
    Q_OBJECT

public:
    explicit PassChooser(QWidget* parent);

Q_SIGNALS:
    void chosen(const QString& pass);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void refill();

    QLineEdit* m_filter;
    QTreeWidget* m_list;
};

} // namespace irloom
