#pragma once

#include "model/core/Id.h"

#include <QComboBox>

namespace irloom {

class Snapshot;

/// A list of the functions that have a body.
class FunctionChooser : public QComboBox {
    Q_OBJECT
public:
    explicit FunctionChooser(QWidget* parent = nullptr);

    /// Keeps the chosen function if it is still there, and otherwise prefers `main`.
    void listFunctionsOf(const Snapshot& snapshot);
    FunctionId function() const { return FunctionId(currentData().toUInt()); }
    /// Does nothing for a function that is not listed.
    void choose(FunctionId function);
};

} // namespace irloom
