#pragma once

#include "views/dialogs/EditDialog.h"

class QLineEdit;

namespace irloom {

/// Sets the target triple and the data layout.
class TargetDialog : public EditDialog {
public:
    TargetDialog(Editor& editor, QWidget* parent);

private:
    Refusal commit() override;
    void offerPresets();

    QLineEdit* m_triple;
    QLineEdit* m_layout;
};

} // namespace irloom
