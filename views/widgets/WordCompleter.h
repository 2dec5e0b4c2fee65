#pragma once

#include <QCompleter>
#include <QLineEdit>

namespace irloom {

/// Completes the last of a field's words.
class WordCompleter : public QCompleter {
public:
    WordCompleter(const QStringList& words, QLineEdit* field) : QCompleter(words, field), m_field(field) {}

    QStringList splitPath(const QString& text) const override { return {text.section(' ', -1)}; }

    QString pathFromIndex(const QModelIndex& index) const override {
        return m_field->text().left(m_field->text().lastIndexOf(' ') + 1) + QCompleter::pathFromIndex(index);
    }

private:
    const QLineEdit* m_field;
};

} // namespace irloom
