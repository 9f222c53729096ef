#pragma once

#include <QColor>
#include <QFont>
#include <QObject>

namespace unread::ui {

/// Colours by meaning. Keep a Color, and ask rgb() for it when painting, so that a change of theme needs no more.
enum class Color : std::uint8_t {
    Window,
    Surface, ///< Cards, bars and fields.
    Raised,  ///< What stands out on a surface: a hovered row, the empty part of a bar.
    Border,
    Text,
    Muted,
    Faint, ///< Disabled text, and lines in the background of a chart.
    Accent,
    Action, ///< The fill of a primary button.
    Danger, ///< The fill of a destructive button.
    Good,
    Warning,
    Critical,
    Series1,
    Series2,
    Series3,
    Series4,
    Series5,
    Series6,
};

enum class Tone : std::uint8_t { Neutral, Info, Good, Warning, Critical };

[[nodiscard]] QColor rgb(Color color);
/// A see-through tint, for the ground behind text of that colour.
[[nodiscard]] QColor wash(Color color, float opacity = 0.13F);
[[nodiscard]] Color colorOf(Tone tone);
/// Colours that only tell things apart. They repeat after six.
[[nodiscard]] Color seriesColor(std::size_t index);

/// The one spacing scale, in pixels.
namespace space {
inline constexpr int xs = 4;
inline constexpr int s = 8;
inline constexpr int m = 12;
inline constexpr int l = 16;
inline constexpr int xl = 24;
} // namespace space

enum class TextStyle : std::uint8_t { Body, Strong, Caption, CaptionStrong, Heading, Title, Figure, Mono };

[[nodiscard]] QFont fontOf(TextStyle style);

enum class ThemeMode : std::uint8_t { System, Light, Dark };

/// The application's style, palette and font.
class Theme : public QObject {
    Q_OBJECT

public:
    static Theme& instance();

    /// Does nothing if the look would stay as it is, so call it again when the desktop's theme changes.
    void apply(ThemeMode mode);
    /// Gives a window and its dialogs the style sheet, now and after each change of theme. With the sheet on the whole
    /// application, Qt would style a widget again each time that one around it is put into another.
    static void dress(QWidget& window);
    [[nodiscard]] ThemeMode mode() const { return mode_; }
    [[nodiscard]] bool dark() const { return dark_; }

Q_SIGNALS:
    void changed();

private:
    ThemeMode mode_ = ThemeMode::System;
    bool dark_ = false;
    bool applied_ = false;
};

} // namespace unread::ui
