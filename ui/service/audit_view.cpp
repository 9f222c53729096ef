#include "ui/service/audit_view.h"

#include "ui/widgets/banner.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QStackedWidget>

namespace unread::ui {
namespace {

QString linesOf(const std::vector<Phrase>& phrases) {
    QStringList lines;
    std::ranges::transform(phrases, std::back_inserter(lines), sentence);
    return lines.join('\n');
}

} // namespace

AuditView::AuditView()
    : users_(new Stat(tr("Users with a wrong badge"), "auditUsers")), high_(new Stat(tr("Too high"), "auditHigh")),
      low_(new Stat(tr("Too low"), "auditLow")), unsure_(new Stat(tr("Unsure"), "auditUnsure")),
      objections_(new Banner("auditObjections")), remarks_(new Banner("auditRemarks")),
      instances_(makeGroups(tr("Instance"))), types_(makeGroups(tr("Type"))), examples_(makeExamples()),
      export_(makeButton(tr("Export…"), "auditExport", ButtonRole::Normal, "export")) {
    auto* tables = new QStackedWidget;
    tables->addWidget(new Table(instances_, "auditInstances", tr("Wrong lists by shard")));
    tables->addWidget(new Table(types_, "auditTypes", tr("Wrong lists by type")));
    tables->addWidget(new Table(examples_, "auditExamples", tr("Some of the wrong lists")));
    tables->setMinimumHeight(130);
    auto* choice = named(new Segments({tr("By shard"), tr("By type"), tr("Examples")}), "auditTable", tr("Table"));
    export_->setToolTip(tr("Write every wrong list to a CSV file."));
    unsure_->setToolTip(
        tr("These have changed in a way that cannot be told from a fault. A repair leaves them alone."));
    auto* card = new Card({}, boxed(vbox({hbox({choice, stretch(), export_}), {tables, 1}})));
    setLayout(vbox({hbox({{users_, 5}, {high_, 3}, {low_, 3}, {unsure_, 3}}), objections_, remarks_, {card, 1}}));
    connect(choice, &Segments::chosen, tables, &QStackedWidget::setCurrentIndex);
    connect(export_, &QPushButton::clicked, this, [this] {
        chooseFileToSave(this, tr("Export the wrong lists"), "wrong-badges.csv",
                         std::bind_front(&AuditView::exportTo, this));
    });
}

RowModel<AuditView::Group>* AuditView::makeGroups(const QString& noun) {
    const auto figure = [](std::int64_t ops::AuditFigures::*which) {
        return [which](const Group& group) {
            Cell cell = countCell(group.second.*which);
            cell.color = group.second.*which == 0 ? Color::Muted : Color::Text;
            return cell;
        };
    };
    const auto share = [](const Group& group) {
        const double wrong = static_cast<double>(group.second.wrong()) / static_cast<double>(group.second.compared);
        return Cell{.text = percentText(wrong), .number = wrong, .color = Color::Critical, .bar = wrong};
    };
    return new RowModel<Group>({{{noun}, [](const Group& group) { return Cell{ops::displayText(group.first)}; }},
                                {{tr("Wrong"), 150, Qt::AlignRight}, share},
                                {{tr("Too high"), 84, Qt::AlignRight}, figure(&ops::AuditFigures::tooHigh)},
                                {{tr("Too low"), 80, Qt::AlignRight}, figure(&ops::AuditFigures::tooLow)},
                                {{tr("Lists"), 84, Qt::AlignRight}, figure(&ops::AuditFigures::compared)}},
                               this);
}

RowModel<ops::WrongList>* AuditView::makeExamples() {
    using Row = const ops::WrongList&;
    return new RowModel<ops::WrongList>(
        {{{tr("User")}, [](Row row) { return Cell{ops::displayText(row.list.user)}; }},
         {{tr("Type")}, [](Row row) { return Cell{typeText(row.list.type)}; }},
         {{tr("Count"), 70, Qt::AlignRight}, [](Row row) { return countCell(row.counts.count); }},
         {{tr("Should be"), 90, Qt::AlignRight}, [](Row row) { return countCell(row.counts.wanted); }},
         {{tr("Instance"), 150}, [](Row row) { return Cell{ops::displayText(row.instance)}; }}},
        this);
}

void AuditView::setAudit(std::shared_ptr<const ops::AuditReport> audit, const std::vector<Phrase>& remarks) {
    audit_ = std::move(audit);
    const ops::AuditSummary& summary = audit_->summary;
    const ops::AuditFigures& lists = summary.lists;
    const auto show = [](Stat* stat, std::int64_t count, Tone tone) {
        stat->setFigure(countText(count), tr("lists", "after a number"), count > 0 ? tone : Tone::Neutral);
    };
    users_->setFigure(countText(summary.wrongUsers), tr("of %1").arg(qs(words::userCount(summary.users))),
                      summary.wrongUsers > 0 ? Tone::Critical
                      : lists.unsure > 0     ? Tone::Neutral
                                             : Tone::Good);
    show(high_, lists.tooHigh, Tone::Warning);
    show(low_, lists.tooLow, Tone::Warning);
    show(unsure_, lists.unsure, Tone::Neutral);
    objections_->showMessage(Tone::Critical, linesOf(audit_->objections));
    objections_->setHidden(audit_->objections.empty());
    std::vector<Phrase> lines = summary.causes();
    lines.insert(lines.end(), remarks.begin(), remarks.end());
    remarks_->showMessage(remarks.empty() ? Tone::Info : Tone::Warning, linesOf(lines));
    remarks_->setHidden(lines.empty());
    for (const auto& [model, groups] :
         {std::pair(instances_, &summary.byInstance), std::pair(types_, &summary.byType)}) {
        std::vector<Group> rows(groups->begin(), groups->end());
        std::ranges::stable_sort(rows, std::greater(), [](const Group& group) { return group.second.wrong(); });
        model->setRows(std::move(rows));
    }
    examples_->setRows(audit_->examples);
    export_->setEnabled(lists.wrong() > 0);
}

void AuditView::exportTo(const QString& path) {
    exporting_.start([audit = audit_, path](const auto&) { audit->writeCsv(path); },
                     [this, path](const Result<void>& written) {
                         remarks_->showMessage(written.ok() ? Tone::Good : Tone::Critical,
                                               written.ok() ? tr("The wrong lists are in %1.").arg(path)
                                                            : sentence(written.error().phrase()));
                     });
}

} // namespace unread::ui
