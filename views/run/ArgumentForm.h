#pragma once

#include "model/core/Id.h"

#include <QWidget>

#include <map>
#include <string>
#include <vector>

class QFormLayout;
class QLineEdit;

namespace irloom {

/// A labelled field for each argument of a function, or one for the command line of `main`.
/// It remembers what was typed for each function.
class ArgumentForm : public QWidget {
    Q_OBJECT
public:
    /// The fields follow `tabAnchor` in the tab order.
    ArgumentForm(const QFont& codeFont, QWidget* tabAnchor, QWidget* parent = nullptr);

    /// Null for none. Fields are made anew only if the function or its parameters differ.
    void showFunction(FunctionId id, const llvm::Function* function);
    /// As a `RunJob` takes them.
    std::vector<std::string> arguments() const;
    /// Puts the cursor in the first field that needs a value and has none. Returns its label, or nothing.
    QString focusFirstEmptyField();

Q_SIGNALS:
    void submitted();

private:
    struct Field {
        QString label;
        QString hint;
        friend bool operator==(const Field&, const Field&) = default;
    };

    static std::vector<Field> fieldsFor(const llvm::Function& function);
    void addField(const Field& field);

    QFont m_codeFont;
    QWidget* m_tabAnchor;
    QFormLayout* m_layout;
    FunctionId m_function;
    bool m_isCommandLine = false;
    std::vector<Field> m_fields;
    std::vector<QLineEdit*> m_editors;
    std::map<std::pair<FunctionId, std::size_t>, QString> m_typed;
};

} // namespace irloom
