#include "ui/theme/theme.h"

#include <QApplication>
#include <QFile>
#include <QFontDatabase>
#include <QPalette>

#include <array>
#include <map>

namespace unread::ui {
namespace {

struct Swatch {
    const char* token; ///< Its name in console.qss.
    QRgb light;
    QRgb dark;
};

/// In the order of Color. Text colours have a contrast of 4.5 or more against Surface.
constexpr std::array<Swatch, 19> swatches{{
    {"@window", 0xf3f4f7, 0x101217},   {"@surface", 0xffffff, 0x191c23}, {"@raised", 0xeceef3, 0x252a34},
    {"@border", 0xdcdfe6, 0x2e3440},   {"@text", 0x1a1f2b, 0xe5e8ee},    {"@muted", 0x5c6677, 0x9aa3b3},
    {"@faint", 0xa3abb9, 0x5b6474},    {"@accent", 0x2b5fdc, 0x74a0ff},  {"@action", 0x2f63e0, 0x3a6be3},
    {"@danger", 0xcf2e36, 0xcf3b42},   {"@good", 0x15804f, 0x4cc38a},    {"@warning", 0xa96200, 0xf0b13c},
    {"@critical", 0xcf2e36, 0xff7070}, {"@series1", 0x4478ee, 0x5b8ff9}, {"@series2", 0x8f5fe0, 0xa886f2},
    {"@series3", 0x14a3a0, 0x35c2bd},  {"@series4", 0xd9569b, 0xec7cb6}, {"@series5", 0xc98a1b, 0xd9ab55},
    {"@series6", 0x6a9f2e, 0x93c45a},
}};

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
    for (std::size_t i = 0; i < swatches.size(); ++i) {
        sheet.replace(swatches.at(i).token, rgb(static_cast<Color>(i)).name());
    }
    return sheet;
}

/// Qt 6.4 tells the desktop's scheme only through its palette, which an empty palette brings back.
bool desktopIsDark() {
    QApplication::setPalette(QPalette());
    const QPalette desktop = QApplication::palette();
    return desktop.color(QPalette::Window).lightness() < desktop.color(QPalette::WindowText).lightness();
}

QFont makeFont(TextStyle style) {
    struct Cut {
        int pixels;
        QFont::Weight weight;
    };
    constexpr std::array<Cut, 8> cuts{{{13, QFont::Normal},
                                       {13, QFont::DemiBold},
                                       {11, QFont::Normal},
                                       {11, QFont::DemiBold},
                                       {15, QFont::DemiBold},
                                       {20, QFont::DemiBold},
                                       {22, QFont::DemiBold},
                                       {12, QFont::Normal}}};
    const QString desktopFamily = QFontDatabase::systemFont(QFontDatabase::GeneralFont).family();
    QFont font(style == TextStyle::Mono ? QStringList{"monospace"} : QStringList{"Inter", desktopFamily});
    const Cut cut = cuts.at(static_cast<std::size_t>(style));
    font.setPixelSize(cut.pixels);
    font.setWeight(cut.weight);
    font.setHintingPreference(QFont::PreferVerticalHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace

QColor rgb(Color color) {
    const Swatch& swatch = swatches.at(static_cast<std::size_t>(color));
    return {Theme::instance().dark() ? swatch.dark : swatch.light};
}

QColor wash(Color color, float opacity) {
    QColor tint = rgb(color);
    tint.setAlphaF(opacity);
    return tint;
}

Color colorOf(Tone tone) {
    constexpr std::array colors{Color::Muted, Color::Accent, Color::Good, Color::Warning, Color::Critical};
    return colors.at(static_cast<std::size_t>(tone));
}

Color seriesColor(std::size_t index) {
    constexpr auto first = static_cast<std::size_t>(Color::Series1);
    return static_cast<Color>(first + index % (swatches.size() - first));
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
        qApp->setStyleSheet(themedStyleSheet());
        Q_EMIT changed();
    }
}

} // namespace unread::ui
