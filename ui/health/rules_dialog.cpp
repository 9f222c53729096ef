#include "ui/health/rules_dialog.h"

#include "fleetfile/duration.h"
#include "ops/health/watch/health_watcher.h"
#include "ui/health/notifications.h"
#include "ui/session/session.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/card.h"
#include "ui/widgets/form.h"
#include "ui/widgets/manual.h"
#include "ui/widgets/text.h"

#include <QCheckBox>
#include <QLineEdit>
#include <QScrollArea>

namespace unread::ui {
namespace {

// Each kind of value, to and from a field.

QString fieldText(double share) {
    return QString::number(share * 100) + '%';
}
QString fieldText(std::int64_t number) {
    return QString::number(number);
}
QString fieldText(Millis span) {
    return qs(formatDuration(span));
}
QString fieldText(std::chrono::minutes time) {
    return qs(ops::formatTimeOfDay(time));
}
QString fieldText(const std::string& text) {
    return qs(text);
}
QString fieldText(const std::vector<std::string>& names) {
    return namesText(names);
}
template <class Value>
QString fieldText(const std::optional<Value>& value) {
    return value ? fieldText(*value) : QString();
}

void readField(const QLineEdit* edit, double& share) {
    share = typedNumber(edit) / 100;
}
void readField(const QLineEdit* edit, std::int64_t& number) {
    number = typedCount(edit);
}
void readField(const QLineEdit* edit, Millis& span) {
    span = parseDuration(typedText(edit));
}
void readField(const QLineEdit* edit, std::chrono::minutes& time) {
    time = ops::parseTimeOfDay(typedText(edit));
}
void readField(const QLineEdit* edit, std::string& text) {
    text = typedText(edit);
}
void readField(const QLineEdit* edit, std::vector<std::string>& names) {
    names = typedNames(edit);
}
template <class Value>
void readField(const QLineEdit* edit, std::optional<Value>& value) {
    value.reset();
    if (!typedText(edit).empty()) {
        readField(edit, value.emplace());
    }
}

} // namespace

RulesDialog::RulesDialog(Session& session, QWidget* parent)
    : Dialog("rulesDialog", "health",
             tr("Alerts and cleanup for %1").arg(ops::displayText(session.spec().displayName())), parent),
      session_(session), rules_(session.watcher().state().rules), banner_(new Banner("rulesBanner")),
      save_(addButton(tr("Save"), "rulesSave", ButtonRole::Primary)) {
    setManualPage(this, "health.md#rules");
    body()->addWidget(scrolling(boxed(vbox({makeThresholds(), makeDelivery(), makeCleanup(), stretch()}))), 1);
    body()->addWidget(banner_);
    footer()->insertWidget(0, new Label(tr("unreadctl watch follows these too."), TextStyle::Caption, Color::Muted));
    connect(save_, &QPushButton::clicked, this, &RulesDialog::save);
    connect(&session, &QObject::destroyed, this, [this] { delete this; });
    resizeWithin({760, 670});
}

template <class Value>
QWidget* RulesDialog::bound(const QString& objectName, const QString& caption, Value& value,
                            const QString& placeholder) {
    QLineEdit* edit = makeLineEdit(objectName, placeholder);
    edit->setText(fieldText(value));
    readers_.emplace_back([edit, caption, &value] {
        try {
            readField(edit, value);
        } catch (const Error& error) {
            edit->setFocus();
            throw error.at(caption.toStdString());
        }
    });
    return field(caption, edit);
}

QWidget* RulesDialog::makeThresholds() {
    ops::Thresholds& marks = rules_.thresholds;
    auto* card = new Card(tr("Thresholds"));
    card->setNote(tr("Outages and timeouts raise an alert whatever these say."));
    card->body()->addLayout(fieldRow({bound("memoryWarning", tr("Memory: warn at"), marks.memoryWarning),
                                      bound("memoryCritical", tr("Memory: critical at"), marks.memoryCritical),
                                      bound("fullWarning", tr("Time to full: warn at"), marks.fullWarning),
                                      bound("fullCritical", tr("Time to full: critical at"), marks.fullCritical)}));
    card->body()->addLayout(fieldRow(
        {bound("evictionsPerMinute", tr("Evictions a minute"), marks.evictionsPerMinute),
         bound("latencyShare", tr("Latency, of the %1 timeout").arg(spanText(session_.spec().config.servers.timeout)),
               marks.latencyShare),
         bound("raiseAfter", tr("Raise when it has lasted"), marks.raiseAfter),
         bound("clearAfter", tr("Clear when gone for"), marks.clearAfter)}));
    card->body()->addLayout(fieldRow({bound("writerErrors", tr("A host's failed calls: warn at"), marks.writerErrors),
                                      bound("wrongBadges", tr("Wrong badges: warn at"), marks.wrongBadges)}));
    return card;
}

QWidget* RulesDialog::makeDelivery() {
    auto* card = new Card(tr("Who is told"));
    notify_ = makeCheckBox(tr("Desktop notifications"), "notify", Notifications::enabled());
    card->addTool(notify_);
    QWidget* url = bound("webhook", tr("Webhook, which gets each event"), rules_.webhook, tr("none"));
    url->findChild<QLineEdit*>()->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    QPushButton* test = makeButton(tr("Send a test"), "webhookTest", ButtonRole::Normal, "send");
    // In the order of ops::WebhookFormat.
    QComboBox* format = makeComboBox(
        "webhookFormat", {tr("By its URL"), "JSON", "Slack", "Google Chat", tr("DingTalk"), tr("Feishu"), tr("WeCom")});
    format->setCurrentIndex(rules_.webhookFormat ? static_cast<int>(*rules_.webhookFormat) + 1 : 0);
    readers_.emplace_back([this, format] {
        rules_.webhookFormat = format->currentIndex() > 0
                                   ? std::optional(static_cast<ops::WebhookFormat>(format->currentIndex() - 1))
                                   : std::nullopt;
    });
    QWidget* secret = bound("webhookSecret", tr("Signing secret"), rules_.webhookSecret, tr("none"));
    secret->findChild<QLineEdit*>()->setEchoMode(QLineEdit::PasswordEchoOnEdit);
    secret->setToolTip(tr("For a DingTalk or Feishu bot that wants its messages signed."));
    QHBoxLayout* row = hbox({{url, 5}, {field(tr("Service"), format), 2}, {secret, 2}, test});
    row->setAlignment(test, Qt::AlignBottom);
    card->body()->addLayout(row);
    connect(test, &QPushButton::clicked, this, &RulesDialog::testWebhook);
    return card;
}

QWidget* RulesDialog::makeCleanup() {
    ops::CleanupRule& rule = rules_.cleanup;
    auto* card = new Card(tr("Cleanup rule"));
    card->setNote(session_.readOnly() ? tr("It cannot run here, because the fleet is read-only.")
                                      : tr("A journalled job that forgets ids and keeps every badge."));
    QCheckBox* enabled = makeCheckBox(tr("Clean up without asking"), "cleanupEnabled", rule.enabled);
    card->addTool(enabled);
    QWidget* fields = boxed(vbox({}));
    auto* rows = static_cast<QVBoxLayout*>(fields->layout());
    rows->addLayout(fieldRow({bound("cleanupAt", tr("When memory reaches"), rule.watermark, tr("never")),
                              bound("cleanupTime", tr("And daily at"), rule.timeOfDay, tr("never, or 03:30")),
                              bound("cleanupBelow", tr("Bring instances under"), rule.below),
                              bound("cleanupCoolDown", tr("At most once in"), rule.coolDown)}));
    rows->addLayout(fieldRow({bound("cleanupTypes", tr("Only these types"), rule.types, tr("all")),
                              bound("cleanupIdle", tr("Only lists idle for"), rule.minIdle, tr("any time, or 3d"))}));
    QCheckBox* repair =
        makeCheckBox(tr("Also repair missing lifetimes and stuck badges"), "cleanupRepair", rule.repair);
    rows->addWidget(repair);
    card->body()->addWidget(fields);
    fields->setEnabled(rule.enabled);
    connect(enabled, &QCheckBox::toggled, fields, &QWidget::setEnabled);
    readers_.emplace_back([&rule, enabled, repair] {
        rule.enabled = enabled->isChecked();
        rule.repair = repair->isChecked();
    });
    return card;
}

bool RulesDialog::collect() {
    try {
        std::ranges::for_each(readers_, [](const auto& read) { read(); });
        rules_.validate();

        return true;
    } catch (const Error& error) {
        banner_->showMessage(Tone::Critical, sentence(error.phrase()));
        return false;
    }
}

void RulesDialog::save() {
    if (!collect()) {
        return;
    }
    save_->setEnabled(false);
    saving_.start([operations = session_.operations(), rules = rules_](const auto&) { operations.saveRules(rules); },
                  [this](const Result<void>& saved) {
                      save_->setEnabled(true);
                      if (saved.ok()) {
                          Notifications::setEnabled(notify_->isChecked());
                          accept();
                      } else {
                          banner_->showMessage(Tone::Critical, sentence(saved.error().phrase()));
                      }
                  });
}

void RulesDialog::testWebhook() {
    if (!collect()) {
        return;
    }
    if (rules_.webhook.empty()) {
        banner_->showMessage(Tone::Warning, tr("Type the webhook's URL first."));
        return;
    }
    delete findChild<ops::Webhook*>();
    auto* webhook = new ops::Webhook(session_.spec().displayName(), Millis(0), this);
    connect(webhook, &ops::Webhook::delivered, this,
            [this] { banner_->showMessage(Tone::Good, tr("The webhook took the test event.")); });
    connect(webhook, &ops::Webhook::failed, this,
            [this](const Phrase& reason) { banner_->showMessage(Tone::Critical, sentence(reason)); });
    banner_->showMessage(Tone::Info, tr("Sending…"));
    webhook->postTest(rules_.webhookTarget());
}

} // namespace unread::ui
