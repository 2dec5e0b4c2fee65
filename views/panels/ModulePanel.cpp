#include "views/panels/ModulePanel.h"

#include <QLineEdit>
#include <QToolButton>
#include <QVBoxLayout>

namespace irloom {

ModulePanel::ModulePanel(Editor& editor) : m_list(new ModuleList(editor)) {
    auto* filter = new QLineEdit;
    filter->setObjectName("moduleFilter");
    filter->setPlaceholderText(tr("Filter…"));
    filter->setAccessibleName(tr("Filter functions and globals"));
    filter->setToolTip(tr("Lists the names that hold each of these words. Enter shows the first."));
    filter->setClearButtonEnabled(true);
    connect(filter, &QLineEdit::textChanged, m_list, &ModuleList::setFilter);
    connect(filter, &QLineEdit::returnPressed, this, [this] { m_list->setCurrentItem(m_list->topLevelItem(0)); });

    auto* bySize = new QToolButton;
    bySize->setObjectName("sortBySize");
    bySize->setText(tr("Size"));
    bySize->setToolTip(tr("List the functions with the most instructions first"));
    bySize->setCheckable(true);
    connect(bySize, &QToolButton::toggled, this, [this](bool isOn) {
        m_list->setOrder(isOn ? ModuleList::Order::LargestFirst : ModuleList::Order::AsWritten);
    });

    auto* row = new QHBoxLayout;
    row->setContentsMargins(10, 2, 4, 0);
    row->addWidget(filter, 1);
    row->addWidget(bySize);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    column->addLayout(row);
    column->addWidget(m_list);
}

} // namespace irloom
