#include "views/generated/TargetChooser.h"

#include "codegen/common/Targets.h"

#include <llvm/ADT/STLForwardCompat.h>

#include <QComboBox>
#include <QHBoxLayout>
#include <QLineEdit>

namespace irloom {

namespace {

QString ownTarget() {
    return TargetChooser::tr("Module's target");
}

} // namespace

TargetChooser::TargetChooser(const QString& name) : m_target(new QComboBox), m_level(new QComboBox) {
    m_target->setObjectName(name + "Target");
    m_level->setObjectName(name + "Level");
    offerTargets();
    offerLevels();
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(4);
    row->addWidget(m_target, 1);
    row->addWidget(m_level);
}

void TargetChooser::offerTargets() {
    m_target->setAccessibleName(tr("Target"));
    m_target->setToolTip(tr("The machine to generate code for: choose one, or type any triple and press Enter.\n"
                            "A module that names no target is compiled for this machine."));
    m_target->setEditable(true);
    m_target->setCompleter(nullptr);
    m_target->setInsertPolicy(QComboBox::NoInsert);
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMinimumContentsLength(14);
    m_target->setMaxVisibleItems(20);
    m_target->addItem(ownTarget());
    for (const std::string& target : suggestedTargets())
        m_target->addItem(QString::fromStdString(target));
    connect(m_target, &QComboBox::activated, this, &TargetChooser::takeOptions);
    connect(m_target->lineEdit(), &QLineEdit::editingFinished, this, &TargetChooser::takeOptions);
}

void TargetChooser::offerLevels() {
    m_level->setAccessibleName(tr("Optimisation level"));
    m_level->setToolTip(tr("How hard the code generator works. The IR itself is compiled as it stands."));
    m_level->addItems({"O0", "O1", "O2", "O3"});
    m_level->setCurrentIndex(llvm::to_underlying(m_options.level));
    connect(m_level, &QComboBox::currentIndexChanged, this, &TargetChooser::takeOptions);
}

void TargetChooser::takeOptions() {
    const QString target = m_target->currentText().trimmed();
    const NativeOptions chosen{target == ownTarget() ? "" : target.toStdString(),
                               *llvm::CodeGenOpt::getLevel(m_level->currentIndex())};
    if (std::exchange(m_options, chosen) != chosen)
        Q_EMIT changed();
}

} // namespace irloom
