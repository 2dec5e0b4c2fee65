#include "app/features/CommandSearch.h"

#include "views/theme/ApplicationStyle.h"
#include "views/widgets/CommandNotes.h"

#include <QBoxLayout>
#include <QMenu>
#include <QMenuBar>
#include <QPointer>
#include <QPushButton>
#include <QWidgetAction>

namespace irloom {

namespace {

QString labelOf(const QAction& action) {
    static const QRegularExpression mnemonic("&(.)");
    return action.text().replace(mnemonic, "\\1");
}

QString detailOf(const QAction& action) {
    if (!action.isEnabled())
        return needOf(action).isEmpty() ? QObject::tr("not available now")
                                        : QObject::tr("needs %1").arg(needOf(action));
    return (gistOf(action) + "    " + action.shortcut().toString(QKeySequence::NativeText)).trimmed();
}

void collect(const QList<QAction*>& actions, const QString& menu, std::vector<Finder::Entry>& entries) {
    for (QAction* action : actions) {
        if (action->isSeparator() || !action->isVisible() || (action->menu() && !action->isEnabled()))
            continue;
        if (action->menu()) {
            collect(action->menu()->actions(), labelOf(*action), entries);
            continue;
        }
        const auto trigger = [held = QPointer(action)] {
            if (held && held->isEnabled())
                held->trigger();
        };
        entries.push_back({menu + ": " + labelOf(*action), detailOf(*action), labelOf(*action), false,
                           action->isEnabled() ? std::function<void()>(trigger) : nullptr});
    }
}

} // namespace

std::vector<Finder::Entry> commandsOf(const QWidget& window) {
    std::vector<Finder::Entry> entries;
    collect(window.findChild<QMenuBar*>()->actions(), {}, entries);
    return entries;
}

QWidgetAction* makeSearchBox(QAction& search, QObject& parent) {
    auto* box = new QPushButton(
        QObject::tr("Find a command or symbol    %1").arg(search.shortcut().toString(QKeySequence::NativeText)));
    box->setObjectName("searchBox");
    box->setToolTip(search.toolTip());
    setStyleRole(box, StyleRole::Muted);
    box->setCursor(Qt::IBeamCursor);
    box->setFocusPolicy(Qt::NoFocus);
    QObject::connect(box, &QPushButton::clicked, &search, &QAction::trigger);
    auto* holder = new QWidget;
    holder->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->addStretch();
    row->addWidget(box);
    auto* action = new QWidgetAction(&parent);
    action->setDefaultWidget(holder);
    return action;
}

} // namespace irloom
