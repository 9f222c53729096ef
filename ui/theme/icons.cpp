#include "ui/theme/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>

#include <array>

namespace unread::ui {
namespace {

/// Draws at the size and in the colour of the moment, so it is sharp at any scale and in either theme.
class TintedIconEngine : public QIconEngine {
public:
    TintedIconEngine(const QString& name, std::optional<Color> color) : color_(color) {
        QFile file(":/icons/" + name + ".svg");
        if (file.open(QIODevice::ReadOnly)) {
            drawing_ = file.readAll();
        }
    }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor ink = mode == QIcon::Disabled ? rgb(Color::Faint) : color_ ? rgb(*color_) : Qt::white;
        const QRect square(rect.topLeft(), QSize(1, 1).scaled(rect.size(), Qt::KeepAspectRatio));
        QSvgRenderer(QByteArray(drawing_).replace("currentColor", ink.name().toLatin1())).render(painter, square);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new TintedIconEngine(*this); }

private:
    QByteArray drawing_;
    std::optional<Color> color_;
};

} // namespace

QIcon icon(const QString& name, std::optional<Color> color) {
    return QIcon(new TintedIconEngine(name, color));
}

QIcon icon(Tone tone) {
    switch (tone) {
    case Tone::Good:
        return icon("good", colorOf(tone));
    case Tone::Warning:
        return icon("warning", colorOf(tone));
    case Tone::Critical:
        return icon("critical", colorOf(tone));
    case Tone::Neutral:
    case Tone::Info:
        break;
    }
    return icon("info", colorOf(tone));
}

QIcon applicationIcon() {
    return QIcon(":/icons/unread-console.svg");
}

} // namespace unread::ui
