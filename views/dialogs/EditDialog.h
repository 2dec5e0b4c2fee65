#pragma once

#include "views/editor/Editor.h"

#include <QDialog>

class QFormLayout;
class QLabel;

namespace irloom {

/// A form that makes one edit. While that is refused it stays open and says why. It deletes itself when it closes.
class EditDialog : public QDialog {
    Q_OBJECT

public:
    EditDialog(Editor& editor, const QString& title, const QString& verb, QWidget* parent);

    void accept() override;

protected:
    /// Makes the change that the form describes now.
    virtual Refusal commit() = 0;
    Refusal apply(llvm::Expected<Edit> edit);

    Editor& editor() const { return m_editor; }
    QFormLayout& form() const { return *m_form; }
    /// Adds a row of code, with a label that also names it to screen readers.
    void addField(const QString& label, const QString& objectName, QWidget* field);
    void addHint(const QString& text);

private:
    Editor& m_editor;
    QFormLayout* m_form;
    QLabel* m_refusal;
};

} // namespace irloom
