#include "ui/widgets/text.h"

#include "ops/support/format.h"
#include "ui/widgets/language.h"
#include "words/common.h"

#include <QCoreApplication>
#include <QDateTime>

#include <cmath>

namespace unread::ui {

QString qs(const Phrase& phrase) {
    return qs(phrase.in(windowLanguage()));
}

QString noFigure() {
    return QStringLiteral("–");
}

QString bytesText(std::optional<std::int64_t> bytes) {
    return bytes ? qs(ops::formatBytes(*bytes)) : noFigure();
}

QString countText(std::optional<std::int64_t> count) {
    return count ? qs(ops::formatCount(*count)) : noFigure();
}

QString percentText(std::optional<double> ratio, int decimals) {
    return ratio ? qs(ops::formatPercent(*ratio, decimals)) : noFigure();
}

QString spanText(std::optional<Millis> span) {
    return span ? qs(ops::describeSpan(*span)) : noFigure();
}

QString chanceText(double chance) {
    // A filter is never certain, however few bits it has set.
    return qs(ops::formatChance(std::max(chance, 1e-9)));
}

QString timeText(Timestamp time) {
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(unixMillis(time));
    return local.toString(local.date() == QDate::currentDate() ? "HH:mm:ss" : "yyyy-MM-dd HH:mm");
}

QString sentence(const Phrase& message) {
    QString text = qs(message);
    // A message may start with an address, a path or a setting's name, whose case matters.
    const QString firstWord = text.section(' ', 0, 0);
    if (!text.isEmpty() && std::ranges::all_of(firstWord, [](QChar letter) { return letter.isLetter(); })) {
        text[0] = text[0].toUpper();
    }
    return text.isEmpty() || QStringView(u".?。？").contains(text.back()) ? text
                                                                          : qs(words::fullStop(text.toStdString()));
}

Phrase withoutAddress(const Phrase& message, std::string_view address) {
    return message.code() == words::at.code && message.arguments().front() == address ? message.arguments().back()
                                                                                      : message;
}

QString plainTip(const QString& text) {
    return text.isEmpty() ? text : "<p style='white-space: pre-wrap'>" + text.toHtmlEscaped() + "</p>";
}

QString plainCaption(QString text) {
    return text.replace('&', "&&");
}

QString summaryOf(Scheme scheme) {
    return QCoreApplication::translate("Scheme", std::string(traitsOf(scheme).summary).c_str());
}

QString typeText(std::string_view type) {
    return type.empty() ? qs(WORDING("anyType", "(any type)")) : ops::displayText(type);
}

Color colorOf(Scheme scheme) {
    return seriesColor(static_cast<std::size_t>(scheme));
}

} // namespace unread::ui
