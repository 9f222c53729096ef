#include "ui/service/database_dialog.h"

#include "fleetfile/duration.h"
#include "ops/fleet/keyring.h"
#include "ops/jobs/audit/audit.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QPlainTextEdit>

namespace unread::ui {

using PasswordFrom = ops::SavedDatabase::PasswordFrom;

DatabaseDialog::DatabaseDialog(Session& session, QWidget* parent)
    : Dialog("databaseDialog", "database", tr("The service's database"), parent), session_(session),
      saved_(session.watcher().state().rules.database),
      url_(makeLineEdit("databaseUrl", "postgresql://reader@db.example.com/app")),
      password_(makeLineEdit("databasePassword")),
      keep_(makeCheckBox(tr("Keep it in the keyring"), "databaseKeep", saved_.passwordFrom != PasswordFrom::Prompt)),
      query_(named(new QPlainTextEdit(qs(saved_.query)), "databaseQuery")), every_(makeLineEdit("databaseEvery")),
      sample_(makeLineEdit("databaseSample")), banner_(new Banner("databaseBanner")),
      save_(addButton(tr("Save"), "databaseSave", ButtonRole::Primary)) {
    setManualPage(this, "badges.md#a-database");
    if (!platform::builtWithKeyring()) {
        keep_->setChecked(false);
        keep_->setEnabled(false);
        keep_->setToolTip(qs(ops::whyNoKeyring()));
    }
    url_->setText(qs(saved_.url));
    password_->setEchoMode(QLineEdit::Password);
    const bool known =
        (saved_.passwordFrom || !saved_.passwordVariable.empty()) && !saved_.lacksPassword(*session.fleet());
    password_->setPlaceholderText(known ? tr("unchanged") : saved_.passwordFrom ? tr("needed") : tr("none"));
    query_->setFont(fontOf(TextStyle::Mono));
    query_->setTabChangesFocus(true);
    query_->setPlaceholderText("SELECT user_id, type, id, sent_at\nFROM messages\nWHERE read_at IS NULL");
    every_->setText(qs(formatDuration(saved_.auditEvery)));
    sample_->setText(QString::number(saved_.auditSample));
    QWidget* query =
        field(tr("Query"), query_,
              tr("A row for each unread message: its user, type, id and time. It runs read-only, for a few "
                 "users at a time, so it needs an index on the user."));
    query->layout()->setAlignment({});
    QHBoxLayout* login = hbox({{field(tr("URL"), url_, tr("postgresql://, mysql:// or sqlite:PATH")), 2},
                               {vbox({field(tr("Password"), password_), keep_, stretch()}, space::xs), 1}},
                              space::m);
    body()->addLayout(login);
    body()->addWidget(query, 1);
    body()->addLayout(fieldRow({field(tr("Check a sample every"), every_), field(tr("Users in it"), sample_)}));
    body()->addWidget(banner_);
    QPushButton* test = makeButton(tr("Test"), "databaseTest", ButtonRole::Normal, "connect");
    QPushButton* forget = makeButton(tr("Forget it"), "databaseForget", ButtonRole::Quiet);
    footer()->insertWidget(0, test);
    footer()->insertWidget(1, forget);
    forget->setHidden(saved_.url.empty());

    connect(test, &QPushButton::clicked, this, &DatabaseDialog::test);
    connect(save_, &QPushButton::clicked, this, &DatabaseDialog::save);
    connect(forget, &QPushButton::clicked, this, [this] {
        if (std::exchange(saved_, {}).passwordFrom == PasswordFrom::Keyring) {
            platform::clearKeyring(session_.watcher().state().rules.database.keyringEntry());
        }
        write();
    });
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    resizeWithin({700, 520});
    (saved_.lacksPassword(*session.fleet()) ? password_ : url_)->setFocus();
}

bool DatabaseDialog::collect() {
    try {
        const auto typed = ops::DatabaseSpec::typed(typedText(url_), query_->toPlainText().toStdString());
        ops::SavedDatabase next = typed.url == saved_.url ? saved_ : ops::SavedDatabase{typed.url};
        next.query = typed.query;
        next.auditEvery = parseDuration(typedText(every_));
        next.auditSample = typedCount(sample_);
        ops::WatchRules{.database = next}.validate();
        newPassword_ = password_->text().isEmpty() ? typed.password : password_->text().toStdString();
        if (!newPassword_.empty()) {
            next.passwordFrom = PasswordFrom::Prompt;
            next.passwordVariable.clear();
        }
        saved_ = std::move(next);
        return true;
    } catch (const Error& error) {
        banner_->showMessage(Tone::Critical, sentence(error.phrase()));
        return false;
    }
}

void DatabaseDialog::test() {
    if (!collect()) {
        return;
    }
    banner_->showMessage(Tone::Info, tr("Asking the database about a few users…"));
    task_.start(
        [fleet = session_.fleet(), database = saved_, password = newPassword_](const std::stop_token& stop) {
            const auto login =
                password.empty() ? database.login(*fleet) : ops::DatabaseSpec{database.url, database.query, password};
            return ops::auditSample(*fleet, login, 40, stop);
        },
        [this](const Result<ops::AuditReport>& found) {
            if (!found.ok()) {
                banner_->showMessage(Tone::Critical, sentence(found.error().phrase()));
            } else if (!found.value().objections.empty()) {
                banner_->showMessage(Tone::Warning, qs(found.value().objections.front()));
            } else {
                const ops::AuditFigures& lists = found.value().summary.lists;
                banner_->showMessage(Tone::Good, tr("It works. Lists compared: %1. Wrong: %2.")
                                                     .arg(countText(lists.compared), countText(lists.wrong())));
            }
        });
}

void DatabaseDialog::save() {
    if (!collect()) {
        return;
    }
    save_->setEnabled(false);
    if (!newPassword_.empty()) {
        session_.fleet()->setDatabasePassword(saved_.url, newPassword_);
    }
    if (newPassword_.empty() || !keep_->isChecked()) {
        write();
        return;
    }
    platform::writeKeyring(saved_.keyringEntry(), newPassword_, this, [this](bool stored) {
        saved_.passwordFrom = stored ? PasswordFrom::Keyring : PasswordFrom::Prompt;
        write();
    });
}

void DatabaseDialog::write() {
    task_.start(
        [operations = session_.operations(), database = saved_](const auto&) { operations.saveDatabase(database); },
        [this](const Result<void>& written) {
            save_->setEnabled(true);
            if (written.ok()) {
                session_.watcher().sampleBadgesSoon();
                accept();
            } else {
                banner_->showMessage(Tone::Critical, sentence(written.error().phrase()));
            }
        });
}

} // namespace unread::ui
