#pragma once

#include "views/editor/Editor.h"

#include <QWidget>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace irloom {

/// The inspector's form for one thing at a time. Each field makes an edit; a refusal is shown under the field,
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

    /// Shows the rows that `addRows` adds in place of the present ones. Making widgets is slow, so those of the first
    /// rows are used again for as long as the rows are of the same shape. The focus must be elsewhere.
    void fill(const std::function<void()>& addRows);

    Editor& editor() const { return m_editor; }

    /// An action that applies the edit.
    std::function<Refusal()> applying(const Edit& edit) const;
    /// Applies an edit that was made from what the user typed, or says why there is none.
    Refusal apply(llvm::Expected<Edit> edit) const;

    void addHeading(const QString& title, const QString& help);
    void addNote(const QString& text);
    void addFact(const QString& label, const QString& text);
    /// The offsets and padding of a struct, with one field picked out or none.
    void addExtents(llvm::StructType& type, std::optional<unsigned> lit);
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
    /// The next row's widget. If the one in its place had another `shape`, this adds what `make` makes.
    template <class Make>
    std::invoke_result_t<Make> nextRow(const QStringList& shape, Make make);
    void dropUnfilledRows();
    void dropRefusal();
    QLineEdit* makeField(const QString& name) const;
    void showField(QLineEdit* box, const Field& field, QWidget* row);
    template <class Widget>
    Widget* addRow(const QString& label, Widget* field);
    void commitOnFinish(QLineEdit* field, QWidget* row, const TextCommit& commit);
    void attempt(QWidget* row, const std::function<Refusal()>& action);

    struct FormRow {
        /// Its kind, and all about it that is set only as it is made.
        QStringList shape;
        QWidget* widget = nullptr;
    };

    Editor& m_editor;
    std::uint64_t m_revision = 0;
    QFormLayout* m_form;
    std::vector<FormRow> m_rows;
    std::size_t m_filledRows = 0;
    /// The receiver of all that the rows signal, so that their connections end with each filling.
    std::unique_ptr<QObject> m_filling;
    QLabel* m_refusal = nullptr;
};

} // namespace irloom
