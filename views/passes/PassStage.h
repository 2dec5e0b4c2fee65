#pragma once

#include "views/passes/PassActions.h"
#include "views/passes/StopAnalysis.h"
#include "views/passes/stage/DiffGraph.h"
#include "views/passes/stage/DiffText.h"
#include "views/pictures/Picture.h"

class QLabel;
class QSlider;
class QStackedWidget;

namespace irloom {

class CanvasPane;
class ChoiceBox;
class Overlays;

/// Takes the canvas's place while a step of the timeline or a comparison is on show.
class PassStage : public QWidget {
    Q_OBJECT

public:
    PassStage(PassSession& session, const PassActions& actions, const Theme& theme);

    /// From now on the canvas's commands for zooming, and its overlays, apply here too. Both outlive the stage.
    void standInFor(const CanvasPane& canvas, const Overlays& overlays);

    const DiffGraph& graphBefore() const { return *m_before; }
    const DiffGraph& graphAfter() const { return *m_after; }
    const DiffGraph& graph() const { return *m_graph; }
    const DiffText& text() const { return *m_text; }
    /// Of the view on show. DOT and JSON, which can mark no change, get the graph after the step.
    Picture picture(PictureFormat format) const;

private:
    QWidget* makeHeader();
    QWidget* makeScrubber();
    QWidget* makeBothGraphs();
    QWidget* underCaptions(QWidget* sides);
    void showResult();
    void pointAt(InstructionId line);
    void listFunctions();
    void refresh();
    void showDifference();
    QString legend() const;

    PassSession& m_session;
    const PassActions& m_actions;
    const Theme& m_theme;
    const Overlays* m_overlays = nullptr;
    /// They hear of a move before the stage does.
    StopAnalysis m_analysisBefore{m_session, StopAnalysis::Side::Before, m_theme};
    StopAnalysis m_analysisAfter{m_session, StopAnalysis::Side::After, m_theme};
    std::vector<std::pair<QLabel*, QLabel*>> m_captions;
    QWidget* m_adopt = nullptr;
    ChoiceBox* m_function;
    QLabel* m_title;
    QLabel* m_legend;
    QSlider* m_slider;
    QStackedWidget* m_views;
    DiffGraph* m_graph;
    DiffGraph* m_before;
    DiffGraph* m_after;
    DiffText* m_text;
};

} // namespace irloom
