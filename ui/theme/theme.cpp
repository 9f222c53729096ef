#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>
#include <QWidget>

#include <array>
#include <map>

namespace unread::ui {
namespace {

struct Swatch {
    const char* token; ///< Its name in console.qss.
    QRgb light;
    QRgb dark;
};

constexpr std::size_t colorCount = static_cast<std::size_t>(Color::Series6) + 1;

/// Text colours have a contrast of 4.5 or more against Surface.
Swatch swatchOf(Color color) {
    switch (color) {
    case Color::Window:
        return {"@window", 0xf3f4f7, 0x101217};
    case Color::Surface:
        return {"@surface", 0xffffff, 0x191c23};
    case Color::Raised:
        return {"@raised", 0xeceef3, 0x252a34};
    case Color::Border:
        return {"@border", 0xdcdfe6, 0x2e3440};
    case Color::Text:
        return {"@text", 0x1a1f2b, 0xe5e8ee};
    case Color::Muted:
        return {"@muted", 0x5c6677, 0x9aa3b3};
    case Color::Faint:
        return {"@faint", 0xa3abb9, 0x5b6474};
    case Color::Accent:
        return {"@accent", 0x2b5fdc, 0x74a0ff};
    case Color::Action:
        return {"@action", 0x2f63e0, 0x3a6be3};
    case Color::Danger:
        return {"@danger", 0xcf2e36, 0xcf3b42};
    case Color::Good:
        return {"@good", 0x15804f, 0x4cc38a};
    case Color::Warning:
        return {"@warning", 0xa96200, 0xf0b13c};
    case Color::Critical:
        return {"@critical", 0xcf2e36, 0xff7070};
    case Color::Series1:
        return {"@series1", 0x4478ee, 0x5b8ff9};
    case Color::Series2:
        return {"@series2", 0x8f5fe0, 0xa886f2};
    case Color::Series3:
        return {"@series3", 0x14a3a0, 0x35c2bd};
    case Color::Series4:
        return {"@series4", 0xd9569b, 0xec7cb6};
    case Color::Series5:
        return {"@series5", 0xc98a1b, 0xd9ab55};
    case Color::Series6:
        break;
    }
    return {"@series6", 0x6a9f2e, 0x93c45a};
}

QPalette themedPalette() {
    QPalette palette(rgb(Color::Surface), rgb(Color::Window));
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, rgb(Color::Text));
        palette.setColor(QPalette::Disabled, role, rgb(Color::Faint));
    }
    palette.setColor(QPalette::Base, rgb(Color::Surface));
    palette.setColor(QPalette::AlternateBase, rgb(Color::Raised));
    palette.setColor(QPalette::ToolTipBase, rgb(Color::Surface));
    palette.setColor(QPalette::PlaceholderText, rgb(Color::Muted));
    palette.setColor(QPalette::Highlight, rgb(Color::Action));
    palette.setColor(QPalette::HighlightedText, Qt::white);
    palette.setColor(QPalette::Link, rgb(Color::Accent));
    return palette;
}

QString themedStyleSheet() {
    QFile file(":/theme/console.qss");
    QString sheet = file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    sheet.replace("@selection", wash(Color::Accent, 0.17F).name(QColor::HexArgb));
    for (std::size_t i = 0; i < colorCount; ++i) {
        sheet.replace(swatchOf(static_cast<Color>(i)).token, rgb(static_cast<Color>(i)).name());
    }
    return sheet;
}

/// Qt 6.4 tells the desktop's scheme only through its palette, which an empty palette brings back.
bool desktopIsDark() {
    QApplication::setPalette(QPalette());
    const QPalette desktop = QApplication::palette();
    return desktop.color(QPalette::Window).lightness() < desktop.color(QPalette::WindowText).lightness();
}

/// Its height in pixels, and its weight.
std::pair<int, QFont::Weight> sizeOf(TextStyle style) {
    switch (style) {
    case TextStyle::Body:
        return {13, QFont::Normal};
    case TextStyle::Strong:
        return {13, QFont::DemiBold};
    case TextStyle::Caption:
        return {11, QFont::Normal};
    case TextStyle::CaptionStrong:
        return {11, QFont::DemiBold};
    case TextStyle::Heading:
        return {15, QFont::DemiBold};
    case TextStyle::Title:
        return {20, QFont::DemiBold};
    case TextStyle::Figure:
        return {22, QFont::DemiBold};
    case TextStyle::Mono:
        break;
    }
    return {12, QFont::Normal};
}

QFont makeFont(TextStyle style) {
    const QString desktopFamily = QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
    QFont font(style == TextStyle::Mono ? QStringList{"monospace"} : QStringList{"Inter", desktopFamily});
    const auto [pixels, weight] = sizeOf(style);
    font.setPixelSize(pixels);
    font.setWeight(weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

QColor rgb(Color color) {
    const Swatch swatch = swatchOf(color);
    return {Theme::instance().dark() ? swatch.dark : swatch.light};
}

QColor wash(Color color, float opacity) {
    QColor tint = rgb(color);
    tint.setAlphaF(opacity);
    return tint;
}

Color colorOf(Tone tone) {
    switch (tone) {
    case Tone::Neutral:
        return Color::Muted;
    case Tone::Info:
        return Color::Accent;
    case Tone::Good:
        return Color::Good;
    case Tone::Warning:
        return Color::Warning;
    case Tone::Critical:
        break;
    }
    return Color::Critical;
}

Color seriesColor(std::size_t index) {
    constexpr auto first = static_cast<std::size_t>(Color::Series1);
    return static_cast<Color>(first + index % (colorCount - first));
}

QFont fontOf(TextStyle style) {
    // Copies of one font share the lookup of its face, which painting would otherwise repeat for every text.
    static std::map<TextStyle, QFont> made;
    const auto known = made.find(style);
    return known != made.end() ? known->second : made.emplace(style, makeFont(style)).first->second;
}

Theme& Theme::instance() {
    static Theme theme;
    return theme;
}

void Theme::apply(ThemeMode mode) {
    mode_ = mode;
    const bool first = !std::exchange(applied_, true);
    if (first) {
        QApplication::setStyle("Fusion");
        QApplication::setFont(fontOf(TextStyle::Body));
    }
    const bool wasDark = std::exchange(dark_, mode == ThemeMode::System ? desktopIsDark() : mode == ThemeMode::Dark);
    QApplication::setPalette(themedPalette());
    if (first || wasDark != dark_) {
        for (QWidget* window : QApplication::topLevelWidgets()) {
            if (!window->styleSheet().isEmpty()) {
                dress(*window);
            }
        }
        Q_EMIT changed();
    }
}

void Theme::dress(QWidget& window) {
    window.setStyleSheet(themedStyleSheet());
}

} // namespace unread::ui
