#pragma once

#include "model/document/TrialReader.h"
#include "views/canvas/scene/GraphScene.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/editor/Editor.h"
#include "views/program/LinkedFiles.h"
#include "views/step/StepOverlay.h"
#include "views/step/Stepper.h"

#include <QWidget>

class QLabel;
class QSlider;

namespace irloom {

/// One call, stepped on a graph of its own. It works on a copy of its text, and so leaves the document alone.
class SteppedSide : public QWidget {
    Q_OBJECT

public:
    /// `call` has the text, which may be bitcode. The reader outlives it.
    SteppedSide(const QString& title, RunJob call, const Theme& theme, TrialReader& reader, WorkerPool& pool);

    Stepper& stepper() { return m_stepper; }

private:
    void begin(RunJob call, TrialResult tried);
    void refresh();
    QString status() const;

    Editor m_editor;
    LinkedFiles m_links{m_editor};
    Stepper m_stepper;
    GraphScene m_scene;
    CanvasView m_view{m_scene};
    StepOverlay m_overlay{m_view, m_stepper, StepOverlay::Side::Document};
    QSlider* m_slider;
    QLabel* m_status;
    FunctionId m_shown;
    std::unique_ptr<TrialReader::Trial> m_trial;
};

} // namespace irloom
