#pragma once

#include "views/canvas/CanvasPane.h"
#include "views/overlays/Analyst.h"
#include "views/overlays/OverlayKind.h"
#include "views/pictures/GraphPlate.h"

#include <QMenu>

namespace irloom {

/// The analyses that are drawn over one document's canvas, and the menu that chooses them.
class Overlays : public QObject {
    Q_OBJECT

public:
    /// All three outlive it.
    Overlays(Editor& editor, CanvasPane& canvas, WorkerPool& pool);
    ~Overlays() override;

    QMenu& menu() { return m_menu; }
    /// While it is checked the choice is kept, and only a note that it is hidden is drawn.
    QAction& hideAction() const { return *m_hide; }
    /// The function as the canvas shows it, with the overlays that are on.
    GraphPlate::Contents plateContents() const;
    OverlayChoice shown() const { return m_hide->isChecked() ? OverlayChoice() : m_chosen; }

    /// Draws more over the canvas and its pictures, whichever overlays are on.
    using Addition = std::function<void(Decoration&, const FunctionListing&)>;
    void setAddition(Addition addition) { m_addition = std::move(addition); }

Q_SIGNALS:
    void choiceChanged();

private:
    QAction* addAction(const QString& name, const QString& text, const QString& tip, const QKeySequence& key);
    void addKind(const OverlayKind& kind, const QKeySequence& key);
    void removeAll();
    void showChoice();
    Decoration decorateCanvas(const FunctionListing& listing);

    Decoration withAddition(Decoration decoration, const FunctionListing& listing) const;

    Addition m_addition;
    Editor& m_editor;
    CanvasPane& m_canvas;
    Analyst m_analyst;
    OverlayChoice m_chosen;
    QMenu m_menu;
    QList<QAction*> m_kindActions;
    QAction* m_hide = nullptr;
    QAction* m_removeAll = nullptr;
};

} // namespace irloom
