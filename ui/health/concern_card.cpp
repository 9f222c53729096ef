#include "ui/health/concern_card.h"

#include "ui/health/silence_dialog.h"
#include "ui/session/session.h"
#include "ui/theme/icons.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/layout.h"
#include "ui/widgets/text.h"

#include <QPainter>
#include <QPainterPath>

namespace unread::ui {
namespace {

QString fixCaption(const ops::JobSpec& job) {
    if (job.kind == ops::JobKind::Migrate) {
        return ConcernCard::tr("Migrate to %1…").arg(qs(schemeNames(job.target)));
    }
    if (job.kind == ops::JobKind::Audit) {
        return job.repair ? ConcernCard::tr("Audit and repair…") : ConcernCard::tr("Audit the badges…");
    }
    return job.repair ? ConcernCard::tr("Repair…") : ConcernCard::tr("%1…").arg(qs(traitsOf(job).verb));
}

} // namespace

Tone toneOf(ops::Severity severity) {
    switch (severity) {
    case ops::Severity::Info:
        return Tone::Info;
    case ops::Severity::Warning:
        return Tone::Warning;
    case ops::Severity::Critical:
        break;
    }
    return Tone::Critical;
}

QString severityText(ops::Severity severity) {
    switch (severity) {
    case ops::Severity::Info:
        return ConcernCard::tr("Note");
    case ops::Severity::Warning:
        return ConcernCard::tr("Warning");
    case ops::Severity::Critical:
        break;
    }
    return ConcernCard::tr("Critical");
}

ConcernCard::ConcernCard(Session& session, const QString& objectName)
    : sign_(new IconLabel({}, 18)), message_(paragraph()), severity_(new Badge),
      origin_(new Label({}, TextStyle::Caption, Color::Muted)), evidence_(paragraph({}, Color::Muted)),
      remedy_(paragraph()), fix_(makeButton({}, "fix " + objectName, ButtonRole::Primary)),
      lists_(makeButton(tr("Show lists"), "lists " + objectName, ButtonRole::Normal, "users")),
      instance_(makeButton(tr("Open instance"), "instance " + objectName, ButtonRole::Normal, "fleet")),
      move_(makeButton(tr("Move the fleet"), "move " + objectName, ButtonRole::Normal, "move")),
      silence_(makeButton({}, "silence " + objectName, ButtonRole::Quiet)) {
    setObjectName(objectName);
    message_->setFont(fontOf(TextStyle::Strong));
    evidence_->setFont(fontOf(TextStyle::Caption));
    QHBoxLayout* heading = hbox({{message_, 1}, origin_, severity_});
    heading->setAlignment(origin_, Qt::AlignVCenter);
    QHBoxLayout* whole = hbox(
        {sign_, {vbox({heading, evidence_, remedy_, hbox({fix_, lists_, instance_, move_, stretch(), silence_})}), 1}},
        space::m);
    whole->setAlignment(sign_, Qt::AlignTop);
    layout()->setSpacing(0);
    layout()->setContentsMargins(space::l, space::m, space::m, space::m);
    body()->addLayout(whole);

    connect(fix_, &QPushButton::clicked, &session, [this, &session] {
        if (concern_.fix) {
            Q_EMIT session.requestJob(*concern_.fix);
        } else {
            Q_EMIT session.requestPublish();
        }
    });
    connect(silence_, &QPushButton::clicked, &session, [this, &session] {
        if (concern_.silence) {
            endSilence(session, *concern_.silence);
        } else {
            (new SilenceDialog(session, subject_, concern_, window()))->open();
        }
    });
    connect(move_, &QPushButton::clicked, &session, [&session] { Q_EMIT session.requestPage("move"); });
    connect(lists_, &QPushButton::clicked, &session,
            [this, &session] { Q_EMIT session.requestLists(*concern_.lists); });
    connect(instance_, &QPushButton::clicked, &session,
            [this, &session] { Q_EMIT session.requestInstance(concern_.instance); });
}

void ConcernCard::setConcern(const ops::Concern& concern, const QString& origin, const std::string& subject) {
    subject_ = subject;
    origin_->setText(origin);
    if (concern == concern_) {
        return;
    }
    concern_ = concern;
    QStringList lines;
    for (const Phrase& line : concern.evidence) {
        lines.append("•  " + qs(line));
    }
    setAccessibleName(severityText(concern.severity) + ": " + qs(concern.message));
    const bool loud = !concern.silence;
    sign_->setIcon(loud ? icon(tone()) : icon("check"));
    severity_->setBadge(loud                            ? severityText(concern.severity)
                        : concern.silence->acknowledged ? tr("Acknowledged")
                                                        : tr("Silenced"),
                        tone());
    message_->setText(qs(concern.message));
    evidence_->setText(lines.join('\n'));
    evidence_->setHidden(lines.isEmpty() || !loud);
    remedy_->setText(qs(loud ? concern.remedy : concern.silence->describe()));
    fix_->setText(concern.fix ? fixCaption(*concern.fix) : tr("Publish again…"));
    fix_->setToolTip(concern.fix ? plainTip(tr("%1. A preview comes first.").arg(qs(traitsOf(*concern.fix).title)))
                                 : QString());
    setButtonRole(fix_, loud && concern.severity != ops::Severity::Info ? ButtonRole::Primary : ButtonRole::Normal);
    fix_->setVisible(concern.fix || concern.publishes);
    lists_->setVisible(concern.lists.has_value());
    instance_->setVisible(!concern.instance.empty());
    move_->setVisible(concern.moves && loud);
    silence_->setText(loud ? tr("Acknowledge…") : tr("Raise it again"));
    update();
}

void ConcernCard::endSilence(Session& session, const ops::Silence& silence) {
    ending_.start(
        [operations = session.operations(), silence](const auto&) {
            return operations.silence({silence.subject, silence.instance, Millis(0)});
        },
        [this, &session](const Result<ops::Silenced>& done) {
            if (done.ok()) {
                Q_EMIT session.acknowledged();
            } else {
                remedy_->setText(sentence(done.error().phrase()));
            }
        });
}

void ConcernCard::paintEvent(QPaintEvent* event) {
    Card::paintEvent(event);
    QPainter painter(this);
    QPainterPath outline;
    outline.addRoundedRect(rect(), space::s, space::s);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setClipRect(0, 0, space::xs, height());
    painter.fillPath(outline, rgb(concern_.silence ? Color::Faint : colorOf(tone())));
}

} // namespace unread::ui
