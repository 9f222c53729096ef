#pragma once

#include "ops/health/watch/rules.h"
#include "ops/support/async.h"
#include "ui/widgets/dialog.h"

class QCheckBox;
class QLineEdit;

namespace unread::ui {

class Banner;
class Session;

/// Edits a fleet's thresholds, webhook and cleanup rule, which `unreadctl watch` shares.
class RulesDialog : public Dialog {
    Q_OBJECT

public:
    RulesDialog(Session& session, QWidget* parent);

private:
    /// A captioned line edit for one of `rules_`' values, which collect() fills in.
    template <class Value>
    QWidget* bound(const QString& objectName, const QString& caption, Value& value, const QString& placeholder = {});

    QWidget* makeThresholds();
    QWidget* makeDelivery();
    QWidget* makeCleanup();
    /// Reads the fields into `rules_`. If that fails, says why.
    bool collect();
    void save();
    void testWebhook();

    Session& session_;
    ops::WatchRules rules_;
    std::vector<std::function<void()>> readers_;
    Banner* banner_;
    QCheckBox* notify_ = nullptr;
    QPushButton* save_;
    ops::LatestTask saving_{this};
};

} // namespace unread::ui
