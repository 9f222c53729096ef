#include "ui/jobs/selection_form.h"

#include "fleetfile/duration.h"
#include "ui/session/session.h"
#include "ui/widgets/form.h"
#include "ui/widgets/text.h"

#include <QLineEdit>

#include <cmath>

namespace unread::ui {
namespace {

Error badSelection(const QString& message) {
    return {ErrorKind::InvalidInput, message.toStdString()};
}

QStringList primaryAddresses(const ops::FleetStatus& status) {
    QStringList addresses;
    for (const ops::InstanceStatus& instance : status.instances) {
        if (instance.role == redis::Role::Primary && instance.store == StoreKind::Main) {
            addresses << qs(instance.address);
        }
    }
    return addresses;
}

} // namespace

SelectionForm::SelectionForm(const Session& session, Scope scope)
    : scope_(makeComboBox("jobScope", {tr("All users"), tr("Named users"), tr("Users in a file")})),
      users_(makeLineEdit("jobUsers", tr("Names, between commas"))),
      usersFile_(makePathEdit("jobUsersFile", tr("One user a line, or a CSV"))),
      types_(makeLineEdit("jobTypes", tr("Any"))),
      scheme_(makeComboBox("jobScheme", QStringList{tr("Any")} + choicesOf(schemeNames))),
      instance_(makeComboBox("jobInstance", QStringList{tr("Any")} + primaryAddresses(session.status()))),
      minSize_(makeLineEdit("jobMinSize", tr("Any"))), minFill_(makeLineEdit("jobMinFill", tr("Any"))),
      idle_(makeLineEdit("jobIdle", tr("Any"))) {
    minSize_->setToolTip(tr("Lists whose count or set is at least this, such as 500."));
    minFill_->setToolTip(tr("Filters with at least this share of their bits set, such as 60."));
    idle_->setToolTip(tr("Lists that have had no new id for this long, such as 3d or 12h."));
    users_->setAccessibleName(tr("Users' names"));
    users_->setMaxLength(std::numeric_limits<int>::max());
    usersFile_->setAccessibleName(tr("File of users"));
    QWidget* whose = field(tr("Users"), scope_);
    whose->layout()->addWidget(users_);
    whose->layout()->addWidget(usersFile_);
    setLayout(vbox({whose, fieldRow({field(tr("Types"), types_), field(tr("Stored as"), scheme_)}),
                    field(tr("Instance"), instance_),
                    fieldRow({field(tr("Min. ids"), minSize_), field(tr("Min. fill, %"), minFill_),
                              field(tr("Idle for"), idle_)})},
                   space::s));
    const auto showScope = [this] {
        users_->setVisible(this->scope() == Scope::Named);
        usersFile_->setVisible(this->scope() == Scope::FromFile);
    };
    scope_->setCurrentIndex(static_cast<int>(scope));
    showScope();
    connect(scope_, &QComboBox::currentIndexChanged, this, showScope);
    connect(usersFile_, &QLineEdit::textChanged, this, &SelectionForm::readUsersFile);
    onAnyEdit(this, [this] { Q_EMIT changed(); });
}

ops::Selection SelectionForm::selection() const {
    ops::Selection selection{.users = users(),
                             .types = typedNames(types_),
                             .fromFile = scope() != Scope::Everyone && scope() != Scope::Named};
    if (scheme_->currentIndex() > 0) {
        selection.schemes = {static_cast<Scheme>(scheme_->currentIndex() - 1)};
    }
    if (instance_->currentIndex() > 0) {
        selection.instances = {instance_->currentText().toStdString()};
    }
    if (const std::string size = typedText(minSize_); !size.empty()) {
        selection.minSize = parseNumber<std::int64_t>(size);
        if (!selection.minSize) {
            throw badSelection(tr("the least size must be a whole number of ids, such as 500"));
        }
    }
    if (!typedText(minFill_).empty()) {
        const auto percent = parseNumber<double>(minFill_->text().remove('%').trimmed().toStdString());
        // Below 1 it may be meant as a ratio, and would then select far too much.
        if (!percent || std::isnan(*percent) || *percent < 1 || *percent > 100) {
            throw badSelection(tr("the least fill must be a percentage from 1 to 100, such as 60%"));
        }
        selection.minFill = *percent / 100;
    }
    if (const std::string idle = typedText(idle_); !idle.empty()) {
        selection.minIdle = parseDuration(idle);
    }
    selection.validate();
    return selection;
}

SelectionForm::Scope SelectionForm::scope() const {
    return static_cast<Scope>(scope_->currentIndex());
}

std::vector<std::string> SelectionForm::users() const {
    if (scope() == Scope::Everyone) {
        return {};
    }
    auto users = scope() == Scope::Named ? typedNames(users_) : usersInFile_.value();
    if (users.empty()) {
        // No names must never come to mean everyone.
        throw badSelection(scope() == Scope::Named ? tr("name at least one user")
                           : reading_.running()    ? tr("the file of users is being read")
                                                   : tr("choose a file that names at least one user"));
    }
    return users;
}

void SelectionForm::readUsersFile() {
    usersInFile_ = std::vector<std::string>();
    reading_.cancel();
    if (const QString path = usersFile_->text().trimmed(); !path.isEmpty()) {
        reading_.start([path](const std::stop_token&) { return ops::readUsersFile(regularFile(path)); },
                       [this](Result<std::vector<std::string>> users) {
                           usersInFile_ = std::move(users);
                           Q_EMIT changed();
                       });
    }
}

} // namespace unread::ui
