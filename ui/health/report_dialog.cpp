#include "ui/health/report_dialog.h"

#include "fleetfile/duration.h"
#include "ui/session/census_runner.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/language.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"
#include "words/common.h"

#include <QDateTime>
#include <QDesktopServices>
#include <QLineEdit>

namespace unread::ui {

ReportDialog::ReportDialog(Session& session, QWidget* parent)
    : Dialog("reportDialog", "export", tr("Report on %1").arg(ops::displayText(session.spec().displayName())), parent),
      session_(session), since_(makeLineEdit("reportSince")), until_(makeLineEdit("reportUntil", tr("now"))),
      outcome_(new Banner("reportOutcome")), write_(addButton(tr("Write…"), "reportWrite", ButtonRole::Primary)) {
    setManualPage(this, "health.md#the-report");
    since_->setText("2h");
    body()->addWidget(paragraph(tr("One HTML page to attach to an incident: memory, every operator's jobs, alerts, "
                                   "findings and the biggest users.")));
    body()->addLayout(fieldRow({field(tr("From this long ago"), since_), field(tr("Until this long ago"), until_)}));
    body()->addWidget(hintLabel(qs(words::reportIsPrivate())));
    body()->addWidget(outcome_);
    cancelButton()->setText(tr("Close"));
    connect(write_, &QPushButton::clicked, this, &ReportDialog::chooseFile);
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    fitWords();
}

void ReportDialog::say(Tone tone, const QString& text, const QString& file) {
    outcome_->showMessage(
        tone, text,
        file.isEmpty() ? Offer() : Offer{tr("Open"), [file] { QDesktopServices::openUrl(QUrl::fromLocalFile(file)); }});
    fitWords();
}

void ReportDialog::chooseFile() {
    ops::ReportRequest request{.language = windowLanguage()};
    try {
        request.since = parseDuration(typedText(since_));
        request.until = typedText(until_).empty() ? Millis(0) : parseDuration(typedText(until_));
        request.validate();
    } catch (const Error& error) {
        return say(Tone::Critical, sentence(error.phrase()));
    }
    chooseFileToSave(this, tr("Write a report"),
                     QDateTime::currentDateTime().toString("'report-'yyyy-MM-dd-HHmm'.html'"),
                     [this, request](const QString& file) {
                         write({file, request.since, request.until, request.language});
                     });
}

void ReportDialog::write(const ops::ReportRequest& request) {
    say(Tone::Info, tr("Looking at the fleet…"));
    write_->setEnabled(false);
    const auto known = session_.part<CensusRunner>().outdated() ? nullptr : session_.census();
    // Where a whole scan would disturb eviction, a sample must do.
    const auto sample = ops::scanWarning(session_.status()) ? std::optional<std::int64_t>(5000) : std::nullopt;
    writing_.start(
        [operations = session_.operations(), request, known, sample](const std::stop_token& stop) {
            const auto census =
                attempt([&] { return known ? known : operations.census({.sample = sample, .stop = stop}).census; });
            return operations.writeReport(request, census, stop);
        },
        [this, file = request.file](const Result<std::vector<Phrase>>& gaps) {
            write_->setEnabled(true);
            if (!gaps.ok()) {
                say(Tone::Critical, sentence(gaps.error().phrase()));
            } else if (gaps.value().empty()) {
                say(Tone::Good, tr("Wrote %1").arg(file), file);
            } else {
                say(Tone::Warning, tr("Wrote %1").arg(file) + '\n' + sentence(gaps.value().front()), file);
            }
        });
}

} // namespace unread::ui
