#pragma once

#include <QByteArray>
#include <QPaintDevice>
#include <QSize>
#include <QString>
#include <QStringList>

#include <memory>

namespace irloom {

/// A surface that turns what is painted on it into SVG, one short element for each shape or run of text.
/// Qt's own generator repeats the painter's whole state for each, which takes gigabytes for a large graph.
/// It knows plain colours only, and neither images nor clipping.
class SvgCanvas : public QPaintDevice {
public:
    SvgCanvas(QSize size, int dotsPerInch, const QString& title, QStringList codeFamilies);
    ~SvgCanvas() override;

    QPaintEngine* paintEngine() const override;
    /// Once the painter has ended.
    QByteArray take();

protected:
    int metric(PaintDeviceMetric metric) const override;

private:
    class Engine;

    QSize m_size;
    int m_dotsPerInch;
    std::unique_ptr<Engine> m_engine;
};

} // namespace irloom
