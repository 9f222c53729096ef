#include "ui/users/list_actions.h"

#include "ui/session/session.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QMenu>

namespace unread::ui {

ListActions::ListActions(Session& session, const QString& prefix, std::function<ops::Selection()> selection)
    : session_(session), selection_(std::move(selection)) {
    setLayout(hbox({}));
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    if (session.spec().config.shape()) {
        QPushButton* move = makeButton(tr("Move the fleet"), prefix + "Move", ButtonRole::Normal, "move");
        move->setToolTip(
            tr("Only the service's own code changes these lists. A move takes them to one of our schemes."));
        connect(move, &QPushButton::clicked, &session, [&session] { Q_EMIT session.requestPage("move"); });
        layout()->addWidget(move);
        return;
    }
    const auto add = [&](ops::JobKind kind, const QString& name, const QString& text, const QString& iconName) {
        QPushButton* button = makeButton(text, prefix + name, ButtonRole::Normal, iconName);
        const ops::JobTraits example = ops::traitsOf({.kind = kind});
        button->setToolTip(plainTip(qs(example.keeps) + '\n' + qs(example.loses)));
        connect(button, &QPushButton::clicked, this, [this, kind] { request(kind); });
        layout()->addWidget(button);
    };
    add(ops::JobKind::MarkRead, "MarkRead", tr("Mark read…"), "read");
    add(ops::JobKind::Clear, "Clear", tr("Clear…"), "clear");
    add(ops::JobKind::Cleanup, "Cleanup", tr("Clean up…"), "cleanup");

    QPushButton* migrate = makeButton(tr("Migrate"), prefix + "Migrate", ButtonRole::Normal, "migrate");
    QMenu* targets = addButtonMenu(migrate);
    for (const Scheme scheme : allSchemes) {
        QAction* target = targets->addAction(tr("To %1…").arg(qs(schemeNames(scheme))));
        const bool supported = session.fleet()->keyspace().supports(scheme);
        target->setObjectName(prefix + "MigrateTo " + qs(schemeNames(scheme)));
        target->setEnabled(supported);
        target->setToolTip(supported ? summaryOf(scheme) : tr("This fleet cannot keep lists in that scheme."));
        connect(target, &QAction::triggered, this, [this, scheme] { request(ops::JobKind::Migrate, scheme); });
    }
    layout()->addWidget(migrate);
}

void ListActions::setApplicable(bool applicable) {
    setEnabled(applicable || session_.spec().config.shape());
}

void ListActions::request(ops::JobKind kind, Scheme target) {
    Q_EMIT session_.requestJob({.kind = kind, .selection = selection_(), .target = target});
}

} // namespace unread::ui
