#pragma once

#include "codegen/client/Compilation.h"
#include "views/theme/Theme.h"

#include <QListWidget>

namespace irloom {

/// What clang says. It is as tall as its messages, up to a few lines, and hidden without any.
class MessageList : public QListWidget {
    Q_OBJECT

public:
    MessageList();

    void showMessages(const std::vector<ClangMessage>& messages, const Theme& theme);

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void fitHeight();
};

} // namespace irloom
