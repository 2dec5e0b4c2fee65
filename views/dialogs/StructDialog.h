#pragma once

#include "views/dialogs/EditDialog.h"

class QCheckBox;
class QLineEdit;

namespace irloom {

/// Adds a named struct, or changes the fields of one.
class StructDialog : public EditDialog {
public:
    /// `existing` is a bare name.
    StructDialog(Editor& editor, std::optional<std::string> existing, QWidget* parent);

private:
    Refusal commit() override;
    llvm::Expected<llvm::StructType*> body() const;
    void showBody(const llvm::StructType& type);

    std::optional<std::string> m_existing;
    QLineEdit* m_name;
    QLineEdit* m_fields;
    QCheckBox* m_isPacked;
};

} // namespace irloom
