#pragma once

#include "ops/health/alerts/alert.h"
#include "ops/support/async.h"
#include "ui/widgets/card.h"

class QPushButton;

namespace unread::ui {

class Badge;
class Session;

[[nodiscard]] Tone toneOf(ops::Severity severity);
[[nodiscard]] QString severityText(ops::Severity severity);

/// An alert or a finding: what is wrong, the evidence, the remedy, and the ways to its cause and its fix.
/// Its buttons are named "fix ", "lists ", "instance " and "silence ", and its own object name.
class ConcernCard : public Card {
    Q_OBJECT

public:
    ConcernCard(Session& session, const QString& objectName);

    /// `origin` is the check that found it, or since when the alert has stood. It is silenced under `subject`.
    void setConcern(const ops::Concern& concern, const QString& origin, const std::string& subject);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void endSilence(Session& session, const ops::Silence& silence);
    [[nodiscard]] Tone tone() const { return concern_.silence ? Tone::Neutral : toneOf(concern_.severity); }

    ops::Concern concern_;
    std::string subject_;
    IconLabel* sign_;
    Label* message_;
    Badge* severity_;
    Label* origin_;
    Label* evidence_;
    Label* remedy_;
    QPushButton* fix_;
    QPushButton* lists_;
    QPushButton* instance_;
    QPushButton* move_;
    QPushButton* silence_;
    ops::LatestTask ending_{this};
};

} // namespace unread::ui
