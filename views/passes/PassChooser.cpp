#include "views/passes/PassChooser.h"

#include "codegen/common/PassCatalogue.h"
#include "views/widgets/Labels.h"
#include "views/widgets/PassKey.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeWidget>

namespace irloom {

namespace {

/// Some passes only print, check, write files or start a viewer.
bool transforms(const QString& pass) {
    static const QRegularExpression others("^(print|dot-|view-|verify|trigger-|no-op-|check-|invalidate|hello|count-)");
    return !others.match(pass).hasMatch();
}

} // namespace

PassChooser::PassChooser(const PassAddOns& addOns, QWidget* parent)
    : QDialog(parent), m_pluginPasses(addOns.pluginPasses()), m_filter(new QLineEdit), m_list(new QTreeWidget) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(tr("Run a Single Pass"));
    resize(920, 480);
    m_filter->setPlaceholderText(tr("Search by name, or by what the pass does"));
    m_filter->setAccessibleName(m_filter->placeholderText());
    m_filter->setToolTip(m_filter->placeholderText());
    m_list->setObjectName("passChoices");
    m_list->setAccessibleName(tr("Passes"));
    m_list->setHeaderLabels({tr("Pass"), tr("What it does")});
    m_list->setRootIsDecorated(false);
    m_list->setColumnWidth(0, 190);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    QPushButton* run = buttons->addButton(tr("Run"), QDialogButtonBox::AcceptRole);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_filter);
    column->addWidget(m_list, 1);
    column->addWidget(buttons);
    connect(m_filter, &QLineEdit::textChanged, this, &PassChooser::refill);
    connect(m_list, &QTreeWidget::currentItemChanged, run,
            [run](const QTreeWidgetItem* item) { run->setEnabled(item != nullptr); });
    connect(m_list, &QTreeWidget::itemDoubleClicked, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(this, &QDialog::accepted, this, [this] { Q_EMIT chosen(m_list->currentItem()->text(0)); });
    connect(&addOns, &PassAddOns::changed, this, [this, &addOns] {
        m_pluginPasses = addOns.pluginPasses();
        refill();
    });
    refill();
}

void PassChooser::keyPressEvent(QKeyEvent* event) {
    if (m_filter->hasFocus() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down))
        return passKey(*m_list, *event);
    QDialog::keyPressEvent(event);
}

void PassChooser::refill() {
    const QString wanted = m_filter->text().trimmed();
    enum class Rank : std::uint8_t { OfPlugin, Explained, Other };
    std::multimap<std::tuple<bool, Rank, bool>, QStringList> ranked;
    const auto offer = [&](const std::string& name, const QString& about, Rank rank) {
        const QStringList row{QString::fromStdString(name), about};
        if (!row.filter(wanted, Qt::CaseInsensitive).isEmpty())
            ranked.insert({{row[0] != wanted, rank, !row[0].contains(wanted)}, row});
    };
    for (const PluginPass& pass : m_pluginPasses)
        offer(pass.name, tr("From the plugin %1.").arg(QString::fromStdString(pass.plugin)), Rank::OfPlugin);
    for (const PassInfo& pass : knownPasses()) {
        const QString about = QString::fromStdString(explanationOf(pass.name).str());
        if (transforms(QString::fromStdString(pass.name)))
            offer(pass.name, about, about.isEmpty() ? Rank::Other : Rank::Explained);
    }
    for (const std::string& printer : knownPrinters())
        offer(printer, tr("Prints what an analysis finds."), Rank::Other);
    m_list->clear();
    for (const auto& [rank, row] : ranked)
        (new QTreeWidgetItem(m_list, row))->setToolTip(1, plainToolTip(row[1]));
    m_list->setCurrentItem(m_list->topLevelItem(0));
}

} // namespace irloom
