#include "ui/service/audit_dialog.h"

#include "ops/jobs/replay/log_time.h"
#include "ui/service/audit_view.h"
#include "ui/service/database_dialog.h"
#include "ui/session/session.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QFileInfo>
#include <QLineEdit>

namespace unread::ui {

AuditDialog::AuditDialog(Session& session, const ops::JobSpec& spec, QWidget* parent)
    : PreviewDialog(session, spec, parent),
      source_(named(new Segments({tr("The database"), tr("An export")}), "auditSource", tr("What is unread, by"))),
      file_(makePathEdit("auditFile", tr("A CSV file"), tr("CSV files (*.csv *.tsv *.txt);;All files (*)"))),
      asOf_(makeLineEdit("auditAsOf", tr("When the file was last changed"))),
      instance_(makeComboBox("auditInstance", {tr("All instances")})),
      force_(makeCheckBox(tr("The truth is right: repair anyway"), "auditForce")), view_(new AuditView),
      database_(session.watcher().state().rules.database) {
    setManualPage(this, "badges.md#the-audit");
    for (const ops::InstanceStatus& instance : session.status().instances) {
        if (instance.role == redis::Role::Primary && instance.store == StoreKind::Main) {
            instance_->addItem(ops::displayText(instance.address), qs(instance.address));
        }
    }
    if (!spec.selection.instances.empty()) {
        instance_->setCurrentIndex(std::max(0, instance_->findData(qs(spec.selection.instances.front()))));
    }
    QPushButton* edit = makeButton(tr("Database…"), "auditDatabase", ButtonRole::Normal, "database");
    QWidget* ofDatabase = boxed(hbox({edit, stretch()}));
    QWidget* ofExport = boxed(vbox(
        {field(tr("Export"), file_, tr("A row for each unread message, with the columns user, type, id and time.")),
         field(tr("Taken at"), asOf_)},
        space::m));
    const auto showSource = [=, this] {
        ofDatabase->setHidden(fromExport());
        ofExport->setHidden(!fromExport());
    };
    QWidget* options = boxed(vbox({field(tr("What is unread, by"), boxed(hbox({source_, stretch()}))), ofDatabase,
                                   ofExport, field(tr("Lists on"), instance_), force_},
                                  space::m));
    source_->setCurrent(database_.url.empty() ? 1 : 0);
    showSource();
    force_->hide();

    connect(source_, &Segments::chosen, this, showSource);
    connect(source_, &Segments::chosen, this, &AuditDialog::previewSoon);
    connect(file_, &QLineEdit::textChanged, this, &AuditDialog::previewSoon);
    connect(asOf_, &QLineEdit::textChanged, this, &AuditDialog::previewSoon);
    connect(instance_, &QComboBox::currentIndexChanged, this, &AuditDialog::previewSoon);
    connect(force_, &QCheckBox::toggled, this, &AuditDialog::showConfirmation);
    connect(edit, &QPushButton::clicked, this, [this, &session] {
        auto* dialog = new DatabaseDialog(session, this);
        connect(dialog, &Dialog::accepted, this, [this, dialog] {
            database_ = dialog->saved();
            previewSoon();
        });
        dialog->open();
    });
    setContents(options, view_, qs(spec.reason));
    resizeWithin({1040, 700});
}

ops::JobRequest AuditDialog::request() const {
    ops::JobSpec spec{.kind = ops::JobKind::Audit, .repair = true};
    if (instance_->currentIndex() > 0) {
        spec.selection.instances = {instance_->currentData().toString().toStdString()};
    }
    if (!fromExport()) {
        requireInput(!database_.url.empty(),
                     Phrase::verbatim(tr("connect the service's database first").toStdString()));
        return {spec};
    }
    requireInput(!typedText(file_).empty(), Phrase::verbatim(tr("choose an export of what is unread").toStdString()));
    spec.truth.file = QFileInfo(file_->text().trimmed()).absoluteFilePath();
    if (!typedText(asOf_).empty()) {
        spec.truth.asOf = ops::parseLogTime(typedText(asOf_)).time;
    }
    return {spec};
}

PreviewDialog::Previewing AuditDialog::previewing(const ops::JobRequest& request) {
    force_->setChecked(false);
    force_->hide();
    return [this, spec = request.spec](const ops::Operations& operations, ops::JobControl& control) -> Showing {
        if (!spec.truth.isDatabase()) {
            (void)regularFile(spec.truth.file);
        }
        return [this, preview = operations.preview(spec, control)] {
            std::vector<Phrase> remarks = preview.errors;
            remarks.insert(remarks.end(), preview.warnings.begin(), preview.warnings.end());
            view_->setAudit(preview.audit, remarks);
            force_->setHidden(preview.audit->objections.empty());
            return preview;
        };
    };
}

void AuditDialog::amend(ops::JobRequest& request) const {
    request.spec.force = force_->isChecked();
}

QString AuditDialog::hindrance() const {
    return force_->isHidden() || force_->isChecked()
               ? QString()
               : tr("The truth looks wrong, so a repair needs your word that it is right.");
}

QString AuditDialog::titleFor(const ops::JobSpec* spec) const {
    return spec != nullptr ? tr("Audit and repair %1").arg(qs(spec->selection.describe())) : tr("Audit the badges");
}

} // namespace unread::ui
