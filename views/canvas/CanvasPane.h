#pragma once

#include "model/catalogue/Palette.h"
#include "model/listing/Lister.h"
#include "views/canvas/layers/ProblemLayer.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/canvas/widgets/SignatureBar.h"
#include "views/gestures/CanvasActions.h"
#include "views/gestures/GestureRunner.h"
#include "views/navigation/GraphSwitch.h"

#include <QTimer>
#include <QWidget>

class QStackedLayout;

namespace irloom {

class CallGraphView;
class EdgeEndsLayer;
class HoverCard;
class LegendBar;
class PointerInput;
struct Change;

/// The selected function of a document as a graph to edit, under its signature.
class CanvasPane : public QWidget {
    Q_OBJECT

public:
    /// The document, the selection and the theme outlive the pane.
    CanvasPane(Document& document, Selection& selection, const Theme& theme, QWidget* parent = nullptr);
    ~CanvasPane() override;

    /// A drag that starts in another widget, which keeps the mouse and reports its moves in screen coordinates.
    /// Esc ends it early; later calls then do nothing.
    void beginDrag(const PaletteItem& item);
    void beginDrag(ValueId value);
    void dragTo(QPoint globalPos);
    void drop(QPoint globalPos);

    /// Inserts below the selected line, or else at the end of the selected block or of the entry block.
    void insertAtSelection(const PaletteItem& item);

    GraphKind graphKind() const;
    void showGraph(GraphKind kind);
    /// Dims the graph under these words, unless there are none: it is not what the source says.
    void setSourceNotice(const QString& notice);
    void setDetail(Detail detail);
    Detail detail() const { return m_detail; }

    /// Asked whenever the function on show is listed anew.
    using Decorator = std::function<Decoration(const FunctionListing&)>;
    void setDecorator(Decorator decorator) { m_decorator = std::move(decorator); }
    /// Asks the decorator again: at once, or when the drag under way has ended.
    void redecorate();

    /// For menus and tool bars. They have their shortcuts, and enable themselves.
    const CanvasActions& commands() const { return m_actions; }

    /// The scene says where things are, and `view().toGlobal` where that is on the screen.
    const GraphScene& scene() const { return m_scene; }
    CanvasView& view() const { return *m_view; }
    const SignatureBar& signatureBar() const { return *m_signatureBar; }
    const EdgeEndsLayer& edgeEnds() const { return *m_edgeEnds; }
    const Layer& problemMarks() const { return m_problemLayer; }
    CallGraphView& callGraph() const { return *m_callGraph; }

Q_SIGNALS:
    /// Plain text for the status bar: what the pointer can do here. Empty when there is nothing to say.
    void hinted(const QString& hint);
    /// Plain text: why what the user just tried was not done.
    void refused(const QString& reason);
    /// To go to its definition: a name clicked with Ctrl held, or a function of the call graph.
    void nameChosen(irloom::ValueId value);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void buildLayout();
    void connectInput();
    void followDocument(const Change& change);
    void reveal(ValueId value);
    void showNotice();
    void showEdit(const Change& change);
    void showFunction();
    void showListing();
    void showSelection();
    void showHover(const Hit& hit);
    void aimSpotlight();
    void repaintAll();

    Document& m_document;
    Selection& m_selection;
    GraphScene m_scene;
    SelectionLayer m_selectionLayer;
    ProblemLayer m_problemLayer;
    std::unique_ptr<CanvasView> m_view;
    std::unique_ptr<EdgeEndsLayer> m_edgeEnds;
    std::unique_ptr<SignatureBar> m_signatureBar;
    CanvasContext m_context;
    GestureRunner m_runner;
    CanvasActions m_actions;
    std::unique_ptr<PointerInput> m_input;
    std::unique_ptr<CallGraphView> m_callGraph;
    GraphSwitch* m_switch = nullptr;
    QStackedLayout* m_graphs = nullptr;
    LegendBar* m_legend = nullptr;
    HoverCard* m_card = nullptr;

    Decorator m_decorator;
    QTimer m_redecoration;
    QString m_sourceNotice;
    Hit m_hover;
    Detail m_detail = Detail::Full;
    ListingCache m_listings;
    FunctionId m_shownFunction;
    std::uint64_t m_shownRevision = 0;
    /// Where the user left each function.
    std::unordered_map<FunctionId, CanvasView::Camera> m_cameras;
};

} // namespace irloom
