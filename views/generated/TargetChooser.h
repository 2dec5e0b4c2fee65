#pragma once

#include "codegen/jobs/Native.h"

#include <QWidget>

class QComboBox;

namespace irloom {

/// The target and the level of the code generator, in a row.
class TargetChooser : public QWidget {
    Q_OBJECT

public:
    /// Its parts are named `name` followed by "Target" and "Level".
    explicit TargetChooser(const QString& name);

    const NativeOptions& options() const { return m_options; }

Q_SIGNALS:
    void changed();

private:
    void offerTargets();
    void offerLevels();
    void takeOptions();

    QComboBox* m_target;
    QComboBox* m_level;
    NativeOptions m_options;
};

} // namespace irloom
