#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace irloom {

/// The inspector's form for one thing at one revision. Each field makes an edit; a refusal is shown under the field,
/// which keeps what was typed. A field's object name is its label.
class Sheet : public QWidget {
    Q_OBJECT

public:
    using TextCommit = std::function<Refusal(const QString&)>;
    using TypeCommit = std::function<Refusal(llvm::Type*)>;

    struct Option {
        QString text;
        QString help;
        bool isOn = false;
        /// Called when the user picks or toggles it.
        std::function<Refusal()> choose;
    };

    struct Field {
        /// For tests and screen readers.
        QString name;
        QString text;
        TextCommit commit;
        /// Asked when the field gets the focus.
        std::function<QStringList()> suggestions;
        QString placeholder;
        /// Whether it holds several words, each of which is completed.
        bool isList = false;
    };

    explicit Sheet(Editor& editor, QWidget* parent = nullptr);

    Editor& editor() const { return m_editor; }

    /// An action that applies the edit.
    std::function<Refusal()> applying(const Edit& edit) const;
    /// Applies an edit that was made from what the user typed, or says why there is none.
    Refusal apply(llvm::Expected<Edit> edit) const;

    void addHeading(const QString& title, const QString& help);
    void addNote(const QString& text);
    void addFact(const QString& label, const QString& text);
    /// Parts the rarer rows from those above.
    void addSection(const QString& title);
    /// Commits on Enter or on leaving. The field's name is its label.
    void addText(const Field& field);
    /// Fields side by side, with a button for `removal` if that would not be refused.
    void addEntry(const QString& label, const std::vector<Field>& fields, const Edit& removal);
    void addType(const QString& label, const llvm::Type& type, const TypeCommit& commit);
    /// One of several.
    void addChoice(const QString& label, const std::vector<Option>& options);
    /// Any of several.
    void addToggles(const QString& label, const std::vector<Option>& options);
    /// Only the buttons whose edit would not be refused.
    void addButtons(const std::vector<std::pair<QString, Edit>>& buttons);
    void addButton(const QString& text, const std::function<void()>& run);
    /// Values to jump to.
    void addLinks(const QString& label, const std::vector<std::pair<QString, ValueId>>& links);

private:
    QLineEdit* makeField(const Field& field, QWidget* row);
    void addRow(const QString& label, QWidget* field);
    void commitOnFinish(QLineEdit* field, QWidget* row, const TextCommit& commit);
    void attempt(QWidget* row, const std::function<Refusal()>& action);

    Editor& m_editor;
    std::uint64_t m_revision;
    QFormLayout* m_form;
    QLabel* m_refusal = nullptr;
};

} // namespace irloom
