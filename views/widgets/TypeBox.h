#pragma once

#include <QComboBox>

namespace irloom {

class Snapshot;

/// A field for a type, with a list of the usual ones and of the module's structs.
class TypeBox : public QComboBox {
public:
    TypeBox(const Snapshot& snapshot, const QString& type, bool offersVoid = false);

    /// Makes it as a new box would be.
    void reset(const Snapshot& snapshot, const QString& type);

protected:
    void changeEvent(QEvent* event) override;
    /// Scrolling past the box must not change a type.
    void wheelEvent(QWheelEvent* event) override;

private:
    bool m_offersVoid;
    std::vector<std::string> m_structNames;
};

} // namespace irloom
