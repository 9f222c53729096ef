#include "ui/widgets/text.h"

#include "ops/support/format.h"
#include "words/jobs.h"
#include "words/keys.h"

#include <QCoreApplication>
#include <QDateTime>

#include <cmath>

namespace unread::ui {

QString qs(const Phrase& phrase) {
    static const std::map<std::string, std::string> own{
        {words::journalFailed.code,
         "%1. Lists that it cannot save are not touched; without the journal it runs with no undo"},
        {words::tooBigToSave.code,
         "key %1 is a %2 too big to save without stalling its server; without the journal it goes ahead with no undo"}};
    return qs(phrase.in([](const std::string& code, std::int64_t) {
        const auto found = own.find(code);
        return found != own.end() ? std::optional(found->second) : std::nullopt;
    }));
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
    return span ? qs(ops::formatSpan(*span)) : noFigure();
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
    return text.isEmpty() || text.endsWith('.') || text.endsWith('?') ? text : text + '.';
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

Color colorOf(Scheme scheme) {
    return seriesColor(static_cast<std::size_t>(scheme));
}

} // namespace unread::ui
