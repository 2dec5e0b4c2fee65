#pragma once

#include <QObject>

class QTreeWidget;

namespace irloom {

/// Keeps a table's names, values and types in sight. What gives way is first the summaries of values that have parts
/// and long strings, and then long types. A number is never cut: the table scrolls instead.
class VariableColumns : public QObject {
public:
    /// It lives as long as the table.
    explicit VariableColumns(QTreeWidget& table);

    void fit();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QTreeWidget& m_table;
};

} // namespace irloom
