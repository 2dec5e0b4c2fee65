#pragma once

#include "views/dialogs/EditDialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;
class QPushButton;
class QVBoxLayout;

namespace irloom {

struct LibraryFunction;
struct Signature;

/// A function's name, result and parameters as a form.
class SignatureDialog : public EditDialog {
    Q_OBJECT

public:
    /// Each opens the dialog and returns at once.
    static void define(Editor& editor, QWidget* parent);
    static void declare(Editor& editor, QWidget* parent);
    static void change(Editor& editor, FunctionId function, QWidget* parent);

private:
    struct ParameterRow {
        QWidget* row;
        QComboBox* type;
        QLineEdit* name;
        std::optional<unsigned> formerIndex;
    };
    using EditMaker = std::function<Edit(Signature)>;

    SignatureDialog(Editor& editor, const QString& title, const QString& verb, EditMaker makeEdit, QWidget* parent);

    Refusal commit() override { return apply(edit()); }
    llvm::Expected<Edit> edit() const;
    void offerLibrary();
    void fillFrom(const LibraryFunction& function);
    void addParameter(const QString& type, const QString& name, std::optional<unsigned> formerIndex = std::nullopt);
    void addFreshParameter();
    void removeParameter(const QWidget* row);
    void raiseParameter(const QWidget* row);
    void chainTabOrder();
    void showPreview();

    EditMaker m_makeEdit;
    QLineEdit* m_name;
    QComboBox* m_result;
    QVBoxLayout* m_parameterRows;
    QPushButton* m_addParameter;
    QCheckBox* m_isVariadic;
    QLabel* m_preview;
    std::vector<ParameterRow> m_parameters;
};

} // namespace irloom
