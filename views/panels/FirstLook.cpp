#include "views/panels/FirstLook.h"

#include "views/canvas/widgets/ZoomBar.h"
#include "views/widgets/Labels.h"

#include <QLabel>
#include <QVBoxLayout>

namespace irloom {

FirstLook::FirstLook(const QString& fileName, const FunctionListing& listing, const Theme& theme) : m_scene(theme) {
    QLabel* caption = plainLabel(tr("The rest of %1 is still being read. This is %2.").arg(fileName, listing.name));
    caption->setContentsMargins(14, 8, 14, 8);
    caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(caption);
    column->addWidget(&m_view, 1);
    m_view.setAccessibleName(tr("Control flow graph"));
    new ZoomBar(m_view, theme);
    m_scene.show(listing);
    m_view.updateExtent();
    m_view.showStart();
}

} // namespace irloom
