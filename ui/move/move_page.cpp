#include "ui/move/move_page.h"

#include "ops/support/format.h"
#include "ui/connect/password_dialog.h"
#include "ui/move/move_view.h"
#include "ui/move/shard_dialog.h"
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
      stage_(named(new StateView(scrolling(holder_)), "moveStage")) {
    QPushButton* shard = makeButton(tr("Add a shard…"), "moveAddShard", ButtonRole::Normal, "add");
    QPushButton* other = makeButton(tr("New fleet's file…"), "moveChoose", ButtonRole::Normal, "folder");
    addTool(shard);
    addTool(other);
    body()->addWidget(stage_, 1);
    stage_->showEmpty("move", tr("Move this fleet under live traffic"),
                      tr("To more shards or fewer, to other servers or a cluster, or from the service's own keys to "
                         "timed. The service writes to both fleets for a while, so there is a way back until the end."),
                      {tr("Choose the new fleet's file…"), [this] { choose(); }});
    connect(shard, &QPushButton::clicked, this, &MovePage::addShard);
    connect(other, &QPushButton::clicked, this, &MovePage::choose);
    connect(&session, &Session::requestShard, this, &MovePage::addShard);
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

void MovePage::addShard() {
    auto* dialog = new ShardDialog(session_, window());
    connect(&session_, &QObject::destroyed, dialog, [dialog] { delete dialog; });
    connect(dialog, &ShardDialog::written, this, [this](const QString& file) {
        read(file);
        Q_EMIT wantsFront();
    });
    dialog->open();
}

void MovePage::showFailure(const Error& error) {
    setNote({});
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
        [this, file](const Result<std::shared_ptr<const ops::OpenMove>>& move) {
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
            stage_->showContent();
        });
}

} // namespace unread::ui
