#include "ui/jobs/report_view.h"

#include "ui/jobs/job_text.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QStackedWidget>

namespace unread::ui {
namespace {

using ops::ListRemark;
using ops::MemoryChange;

Cell limitCell(const Session& session, const MemoryChange& memory) {
    if (!memory.after || !memory.limit) {
        return {.text = memory.after ? ReportView::tr("No limit") : noFigure(), .color = Color::Muted};
    }
    const double ratio = static_cast<double>(*memory.after) / static_cast<double>(*memory.limit);
    return {.text = percentText(ratio, 0), .number = ratio, .color = colorOf(session.usageTone(ratio)), .bar = ratio};
}

Cell changeCell(const MemoryChange& memory) {
    if (!memory.before || !memory.after) {
        return bytesCell({});
    }
    const std::int64_t freed = *memory.before - *memory.after;
    return {JobText::memoryChange(freed), static_cast<double>(-freed), freed > 0 ? Color::Good : Color::Muted};
}

RowModel<MemoryChange>* memoryModel(const Session& session, QObject* parent) {
    return new RowModel<MemoryChange>(
        {{{ReportView::tr("Instance")}, [](const MemoryChange& m) { return Cell{qs(m.instance)}; }},
         {{ReportView::tr("Before"), 84, Qt::AlignRight}, [](const MemoryChange& m) { return bytesCell(m.before); }},
         {{ReportView::tr("After"), 84, Qt::AlignRight}, [](const MemoryChange& m) { return bytesCell(m.after); }},
         {{ReportView::tr("Change"), 94, Qt::AlignRight}, changeCell},
         {{ReportView::tr("Of limit, after"), 116, Qt::AlignRight}, std::bind_front(limitCell, std::cref(session))}},
        parent, [](const MemoryChange& m) { return qs(m.instance); });
}

RowModel<ListRemark>* remarkModel(QObject* parent) {
    const auto outcome = [](const ListRemark& r) {
        return r.failed ? badgeCell(ReportView::tr("Failed"), Color::Critical)
                        : badgeCell(ReportView::tr("Skipped"), Color::Muted);
    };
    const auto cause = [](const ListRemark& r) {
        return Cell{.text = sentence(withoutAddress(r.text, r.instance)), .tip = sentence(r.text)};
    };
    return new RowModel<ListRemark>(
        {{{ReportView::tr("User"), 110}, [](const ListRemark& r) { return Cell{ops::displayText(r.list.user)}; }},
         {{ReportView::tr("Type"), 80}, [](const ListRemark& r) { return Cell{ops::displayText(r.list.type)}; }},
         {{ReportView::tr("Outcome"), 84}, outcome},
         {{ReportView::tr("Why")}, cause}},
        parent);
}

} // namespace

ReportView::ReportView(const Session& session, const QString& name)
    : lists_(new Stat(tr("Lists"), name + "Lists")), memory_(new Stat(tr("Memory"), name + "Memory")),
      applied_(new Stat(tr("Rows"), name + "Rows")), repeats_(new Stat(tr("Left out"), name + "Repeats")),
      time_(new Stat(tr("Time", "how long a job takes"), name + "Time")), messages_(vbox({}, space::xs)),
      instances_(memoryModel(session, this)), remarks_(remarkModel(this)), tables_(new QStackedWidget),
      tableChoice_(new Segments({tr("Memory"), tr("Lists")})), card_(new Card(tr("Memory"), tables_)),
      cause_(named(paragraph({}, Color::Muted), name + "Cause")) {
    setObjectName(name);
    tables_->addWidget(new Table(instances_, name + "Instances", tr("Memory of each instance")));
    auto* remarks = new Table(remarks_, name + "Remarks", tr("Failed and skipped lists"));
    tables_->addWidget(remarks);
    card_->body()->addWidget(cause_);
    // A cause is often longer than its column, so the current row's is spelled out below.
    const auto showCause = [this, remarks] {
        const int row = std::max(remarks->currentIndex().row(), 0);
        cause_->setText(row < remarks_->rowCount() ? sentence(remarks_->at(row).text) : QString());
    };
    connect(remarks->selectionModel(), &QItemSelectionModel::currentRowChanged, this, showCause);
    connect(this, &ReportView::remarksShown, this, showCause);
    tables_->setMinimumHeight(130);
    tables_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    card_->addTool(tableChoice_);
    QVBoxLayout* column =
        vbox({hbox({{lists_, 1}, {memory_, 1}, {applied_, 1}, {repeats_, 1}, {time_, 1}}), messages_, {card_, 1}});
    column->addStretch();
    setLayout(column);
    connect(tableChoice_, &Segments::chosen, this, &ReportView::showTable);
}

void ReportView::setReport(const ops::JobReport& report) {
    showFigures(report);
    showMessages(report);
    showTables(report);
}

void ReportView::showFigures(const ops::JobReport& report) {
    const ops::JobTotals& totals = report.totals;
    const bool replay = report.subject == ops::JobSubject::Rows;
    const QString detail = totals.failed > 0    ? tr("of %2; %1 failed").arg(countText(totals.failed))
                           : totals.waiting > 0 ? tr("of %2; %1 wait").arg(countText(totals.waiting))
                           : report.applied()   ? tr("changed, of %1 matched")
                                                : tr("to change, of %1 matched");
    lists_->setCaption(report.subject == ops::JobSubject::Lists  ? tr("Lists")
                       : report.subject == ops::JobSubject::Keys ? tr("Keys")
                                                                 : tr("Members"));
    lists_->setFigure(countText(totals.changed), detail.arg(countText(totals.matched)),
                      totals.failed > 0 ? Tone::Warning : Tone::Neutral);
    applied_->setFigure(countText(totals.changed), tr("applied, of %1").arg(countText(totals.matched)));
    repeats_->setFigure(countText(totals.skipped), tr("repeats, or too old"));

    const QString way = totals.bytesFreed > 0 ? tr("freed") : totals.bytesFreed < 0 ? tr("added") : tr("no change");
    memory_->setFigure(JobText::memoryChange(totals.bytesFreed), report.applied() ? way : tr("%1, estimated").arg(way),
                       totals.bytesFreed > 0   ? Tone::Good
                       : totals.bytesFreed < 0 ? Tone::Warning
                                               : Tone::Neutral);
    for (Stat* stat : {lists_, memory_, applied_, repeats_}) {
        stat->setVisible(replay == (stat == applied_ || stat == repeats_));
    }

    const QString journal = report.applied() && !report.id ? tr("not in this journal")
                            : report.journalBytes == 0     ? tr("nothing to journal")
                            : report.applied()             ? tr("journal of %1").arg(bytesText(report.journalBytes))
                                               : tr("journal of about %1").arg(bytesText(report.journalBytes));
    time_->setFigure(report.applied()                            ? spanText(report.duration)
                     : report.duration < std::chrono::seconds(1) ? tr("< 1 s")
                                                                 : tr("≈ %1").arg(spanText(report.duration)),
                     journal);
}

void ReportView::showMessages(const ops::JobReport& report) {
    std::vector<std::pair<Tone, QString>> messages;
    QStringList texts;
    const auto add = [&](Tone tone, const std::vector<Phrase>& lines) {
        QStringList sentences;
        std::ranges::transform(lines, std::back_inserter(sentences), sentence);
        if (!sentences.isEmpty()) {
            texts << messages.emplace_back(tone, sentences.join('\n')).second;
        }
    };
    add(Tone::Critical, report.errors);
    add(Tone::Warning, report.warnings);
    add(Tone::Info, report.notes);
    if (std::exchange(messageTexts_, texts) == texts) {
        return;
    }
    qDeleteAll(findChildren<QWidget*>("reportMessage"));
    for (const auto& [tone, text] : messages) {
        auto* banner = new Banner("reportMessage");
        messages_->addWidget(banner);
        banner->showMessage(tone, text);
    }
}

void ReportView::showTables(const ops::JobReport& report) {
    const bool hadRemarks = !remarks_->rows().empty();
    instances_->setRows(report.memory);
    remarks_->setRows(report.remarks);
    Q_EMIT remarksShown();
    tableNotes_ = QStringList{report.applied() ? tr("other traffic included") : tr("estimated"),
                              report.remarks.size() < ops::JobReport::mostRemarks
                                  ? QString()
                                  : tr("the first %1").arg(countText(std::ssize(report.remarks)))};
    tableChoice_->setHidden(report.memory.empty() || report.remarks.empty());
    card_->setHidden(report.memory.empty() && report.remarks.empty());
    const std::pair job(report.id, report.started);
    const bool keepChoice = std::exchange(shown_, job) == job && hadRemarks && !report.remarks.empty();
    showTable(keepChoice ? tables_->currentIndex() : report.remarks.empty() ? 0 : 1);
}

void ReportView::showTable(int index) {
    tableChoice_->setCurrent(index);
    tables_->setCurrentIndex(index);
    cause_->setVisible(index == 1);
    card_->setTitle(index == 0 ? tr("Memory by instance") : tr("Failed and skipped"));
    card_->setNote(tableNotes_.value(index));
}

} // namespace unread::ui
