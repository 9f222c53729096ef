#include "ui/move/goal_view.h"

#include "fleetfile/fleet_file.h"
#include "ops/fleet/saved_fleets.h"
#include "ui/move/goal_form.h"
#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/form.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/table.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QFileInfo>

namespace unread::ui {
namespace {

constexpr int goalFormWidth = 470;

std::vector<RowModel<ops::ServerFit>::Column> fitColumns(const Session& session) {
    using Fit = const ops::ServerFit&;
    const auto instance = [](Fit one) {
        const QString address = ops::displayText(one.memory.instance);
        return Cell{one.inOldFleet ? address : GoalView::tr("%1, new").arg(address)};
    };
    const auto during = [&session](Fit one) {
        Cell cell = bytesCell(one.memory.after);
        if (one.memory.after && one.memory.limit) {
            cell.bar = static_cast<double>(*one.memory.after) / static_cast<double>(*one.memory.limit);
            cell.color = colorOf(one.memory.fits() ? session.usageTone(cell.bar) : Tone::Critical);
        }
        return cell;
    };
    const auto limit = [](Fit one) {
        return one.memory.before && !one.memory.limit ? Cell{.text = GoalView::tr("no limit"), .color = Color::Muted}
                                                      : bytesCell(one.memory.limit);
    };
    return {{{GoalView::tr("Instance")}, instance},
            {{GoalView::tr("Now"), 80, Qt::AlignRight}, [](Fit one) { return bytesCell(one.memory.before); }},
            {{GoalView::tr("In the move"), 130, Qt::AlignRight}, during},
            {{GoalView::tr("At the end"), 90, Qt::AlignRight}, [](Fit one) { return bytesCell(one.atTheEnd); }},
            {{GoalView::tr("Limit"), 80, Qt::AlignRight}, limit}};
}

} // namespace

GoalView::GoalView(Session& session)
    : session_(session), form_(new GoalForm(*session.fleet())), changes_(named(paragraph(), "goalChanges")),
      warnings_(new Banner("goalWarnings")), now_(new Stat(tr("The lists now"), "goalBytesNow")),
      then_(new Stat(tr("The lists afterwards"), "goalBytesThen")),
      servers_(new RowModel<ops::ServerFit>(fitColumns(session), this)),
      serversCard_(new Card(tr("What will fit"), new Table(servers_, "goalServers", tr("What will fit")))),
      next_(hintLabel()), proceed_(makeButton({}, "goalProceed", ButtonRole::Primary)),
      stage_(named(new StateView(makePreview()), "goalStage")) {
    form_->setFixedWidth(goalFormWidth);
    setLayout(hbox({form_, {stage_, 1}}, space::m));
    connect(form_, &GoalForm::changed, this, &GoalView::forgetPreview);
    connect(proceed_, &QPushButton::clicked, this, &GoalView::proceed);
    forgetPreview();
}

QWidget* GoalView::makePreview() {
    serversCard_->setNote(tr("every server answers"));
    serversCard_->setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Ignored);
    QSizePolicy keepsRoom = serversCard_->sizePolicy();
    keepsRoom.setRetainSizeWhenHidden(true);
    serversCard_->setSizePolicy(keepsRoom);
    return boxed(vbox({new Card(tr("What changes"), changes_),
                       warnings_,
                       hbox({{now_, 1}, {then_, 1}}, space::m),
                       {serversCard_, 1},
                       hbox({{next_, 1}, proceed_}, space::m)},
                      space::m));
}

bool GoalView::canAllowChanges() const {
    return session_.readOnly() && ops::isSavedFleet(session_.file());
}

void GoalView::forgetPreview() {
    task_.cancel();
    stage_->showEmpty("move", tr("What should this fleet become?"),
                      tr("Change any of the three at the left. The service writes to both fleets for a while, so there "
                         "is a way back until the end."),
                      {tr("Test it"), [this] { check(); }});
}

void GoalView::check() {
    const auto refuse = [this](const Error& error) {
        stage_->showFailed(tr("This goal cannot be reached"), sentence(error.phrase()),
                           {tr("Test it again"), [this] { check(); }});
    };
    const auto goal = attempt([this] { return form_->goal(); });
    if (!goal.ok()) {
        return refuse(goal.error());
    }
    stage_->showLoading(tr("Asking the servers, and sampling the lists…"), tr("Nothing is changed."),
                        {tr("Stop"), [this] { forgetPreview(); }});
    task_.start([fleet = session_.fleet(),
                 goal = goal.value()](const std::stop_token& stop) { return ops::previewGoal(*fleet, goal, stop); },
                [this, refuse](Result<ops::GoalPreview> preview) {
                    preview.ok() ? present(std::move(preview).value()) : refuse(preview.error());
                });
}

void GoalView::present(ops::GoalPreview preview) {
    preview_ = std::move(preview);
    const auto lines = [](const std::vector<Phrase>& phrases, const QString& mark) {
        constexpr std::size_t mostLines = 4;
        QStringList texts;
        for (const Phrase& phrase : std::span(phrases).first(std::min(mostLines, phrases.size()))) {
            texts << mark + qs(phrase);
        }
        return texts.join('\n');
    };
    changes_->setText(lines(preview_.changes, "•  "));
    warnings_->showMessage(Tone::Warning, lines(preview_.warnings, {}));
    warnings_->setHidden(preview_.warnings.empty());
    now_->setFigure("≈ " + bytesText(preview_.bytesNow), tr("from a sample"));
    then_->setFigure("≈ " + bytesText(preview_.bytesThen), tr("by the planner's model"));
    servers_->setRows(preview_.servers);
    serversCard_->setHidden(preview_.servers.empty());
    proceed_->setEnabled(true);
    proceed_->setText(preview_.migration  ? tr("Migrate…")
                      : canAllowChanges() ? tr("Allow changes and go on")
                                          : tr("Write the file and go on"));
    next_->setText(
        preview_.migration ? tr("A preview comes first.")
        : canAllowChanges()
            ? tr("This ends the fleet's read-only mode and writes the new fleet's file. No list changes yet.")
        : session_.readOnly()
            ? tr("This writes the new fleet's file. The move's steps need this fleet opened without read_only.")
            : tr("This writes the new fleet's file. No list changes yet."));
    stage_->showContent();
}

void GoalView::proceed() {
    if (preview_.migration) {
        Q_EMIT session_.requestJob(*preview_.migration);
        return;
    }
    proceed_->setEnabled(false);
    const bool allows = canAllowChanges();
    const auto write = [wanted = preview_.spec, old = session_.file(), allows, demo = session_.isDemo()](const auto&) {
        FleetSpec spec = wanted;
        // The demo's servers end with it, and so must its files.
        const QString file = demo ? QFileInfo(old).dir().filePath("goal.toml") : ops::newFleetPath(spec.name);
        spec.readEnvironmentSecrets();
        ops::saveFleet(spec, file);
        if (allows) {
            FleetSpec writable = peekFleetFile(old.toStdString());
            writable.config.readOnly = false;
            ops::saveFleet(writable, old);
        }
        return std::pair(spec, file);
    };
    task_.start(write, [this, allows](const Result<std::pair<FleetSpec, QString>>& saved) {
        proceed_->setEnabled(true);
        if (saved.ok()) {
            Q_EMIT written(saved.value().first, saved.value().second, allows);
        } else {
            warnings_->showMessage(Tone::Critical, sentence(saved.error().phrase()));
        }
    });
}

} // namespace unread::ui
