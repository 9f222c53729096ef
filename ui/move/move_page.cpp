#include "ui/move/move_page.h"

#include "ops/support/format.h"
#include "ui/connect/password_dialog.h"
#include "ui/move/goal_form.h"
#include "ui/move/goal_view.h"
#include "ui/move/move_view.h"
#include "ui/session/session.h"
#include "ui/widgets/form.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/preferences.h"
#include "ui/widgets/state_view.h"
#include "ui/widgets/text.h"

#include <QDir>
#include <QFileInfo>
#include <QScrollArea>

namespace unread::ui {

MovePage::MovePage(Session& session)
    : Page(tr("Move")), session_(session), holder_(boxed(vbox({}))),
      anotherGoal_(makeButton(tr("Another goal"), "moveAnotherGoal", ButtonRole::Normal, "edit")),
      stage_(named(new StateView(scrolling(holder_)), "moveStage")) {
    QPushButton* other = makeButton(tr("New fleet's file…"), "moveChoose", ButtonRole::Normal, "folder");
    addTool(anotherGoal_);
    addTool(other);
    body()->addWidget(stage_, 1);
    connect(anotherGoal_, &QPushButton::clicked, this, &MovePage::showGoal);
    connect(other, &QPushButton::clicked, this, &MovePage::choose);
    connect(&session, &Session::requestShard, this, [this] {
        // A move that is under way comes first.
        const bool moving = !session_.status().otherFleet.empty() || !anotherGoal_->isEnabled();
        if (!moving) {
            showGoal();
        }
        Q_EMIT wantsFront();
        if (!moving) {
            goal_->form().startAnotherAddress();
        }
    });
}

QString MovePage::preferenceKey() const {
    return "moves/" + qs(session_.given().identity());
}

void MovePage::showEvent(QShowEvent* /*event*/) {
    if (std::exchange(shown_, true)) {
        return;
    }
    // The demo of an old service has written this file. The folder is temporary, and so on a local disk.
    const QString ofDemo = QFileInfo(session_.file()).dir().filePath("new-fleet.toml");
    if (session_.isDemo() && ofDemo != session_.file() && QFile::exists(ofDemo)) {
        read(ofDemo);
    } else if (preferences().contains(preferenceKey())) {
        read(preferences().value(preferenceKey()).toString());
    } else {
        showGoal();
    }
}

void MovePage::refresh() {
    if (view_ != nullptr) {
        view_->refresh();
    }
}

void MovePage::choose() {
    chooseFile(this, tr("The new fleet"), tr("Fleet files (*.toml)"), [this](const QString& file) { read(file); });
}

void MovePage::showGoal() {
    shown_ = true;
    opening_.cancel();
    delete std::exchange(view_, nullptr);
    if (goal_ == nullptr) {
        goal_ = new GoalView(session_);
        holder_->layout()->addWidget(goal_);
        connect(goal_, &GoalView::written, this, &MovePage::adopt);
    }
    setNote(tr("Take this fleet to another scheme, other servers or our keys, under live traffic."));
    anotherGoal_->hide();
    goal_->show();
    stage_->showContent();
}

void MovePage::adopt(const FleetSpec& spec, const QString& file, bool allowsChanges) {
    FleetSpec fresh = spec;
    if (!allowsChanges) {
        fresh.config.readOnly = session_.readOnly();
        return openWith(fresh, file);
    }
    // The page of the writable fleet opens the move.
    preferences().setValue(preferenceKey(), file);
    Q_EMIT session_.destinationOpened(fresh, file);
    FleetSpec writable = session_.given();
    writable.config.readOnly = false;
    Q_EMIT session_.requestFleet(writable, session_.file());
}

void MovePage::showFailure(const Error& error) {
    setNote({});
    anotherGoal_->show();
    anotherGoal_->setEnabled(true);
    stage_->showFailed(tr("This move cannot be opened"), sentence(error.phrase()),
                       {tr("Choose a file…"), [this] { choose(); }});
}

void MovePage::read(const QString& file) {
    shown_ = true;
    stage_->showLoading(tr("Opening the new fleet…"));
    opening_.start(
        [file, fleet = session_.fleet()](const auto&) { return ops::readDestination(*fleet, regularFile(file)); },
        [this, file](const Result<FleetSpec>& spec) {
            if (spec.ok()) {
                openWith(spec.value(), QFileInfo(file).absoluteFilePath());
            } else {
                showFailure(spec.error());
            }
        });
}

void MovePage::openWith(const FleetSpec& spec, const QString& file) {
    if (const auto missing = spec.missingSecrets(); !missing.empty()) {
        stage_->showEmpty("lock", tr("The new fleet needs a password"), {},
                          {tr("Enter it…"), [this, file] { read(file); }});
        auto* dialog = new PasswordDialog(spec, missing.front(), tr("It is the fleet to move to."), this);
        connect(dialog, &PasswordDialog::entered, this,
                [this, file](const FleetSpec& whole) { openWith(whole, file); });
        dialog->open();
        return;
    }
    stage_->showLoading(tr("Opening the new fleet…"));
    opening_.start(
        [spec, file, fleet = session_.fleet()](const auto&) {
            return std::make_shared<const ops::OpenMove>(fleet, spec, file);
        },
        [this, spec, file](const Result<std::shared_ptr<const ops::OpenMove>>& move) {
            if (!move.ok()) {
                showFailure(move.error());
                return;
            }
            if (!session_.isDemo()) {
                preferences().setValue(preferenceKey(), file);
            }
            setNote(tr("to %1 · %2")
                        .arg(ops::displayText(move.value()->to->spec().displayName()), QFileInfo(file).fileName()));
            delete view_;
            view_ = new MoveView(session_, move.value());
            holder_->layout()->addWidget(view_);
            connect(view_, &MoveView::phaseKnown, anotherGoal_,
                    [this](MovePhase phase) { anotherGoal_->setEnabled(!writesBoth(phase)); });
            anotherGoal_->show();
            if (goal_ != nullptr) {
                goal_->hide();
            }
            stage_->showContent();
            Q_EMIT session_.destinationOpened(spec, file);
        });
}

} // namespace unread::ui
