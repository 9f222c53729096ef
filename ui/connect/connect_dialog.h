#pragma once

#include "ops/operations/connection_check.h"
#include "ops/support/async.h"
#include "ui/connect/spec_form.h"
#include "ui/widgets/dialog.h"

class QCheckBox;
class QTabWidget;

namespace unread::ui {

class AddressForm;
class Banner;
class CheckView;
class KeysForm;
class NameForm;
class NetworkForm;
class SettingsForm;

/// Describes a fleet, tests it, and saves its file. It sends nothing until it is asked to.
class ConnectDialog : public Dialog {
    Q_OBJECT

public:
    /// Starts from `spec`. With a `path` it edits that file; without, it saves a new one.
    ConnectDialog(FleetSpec spec, QString path, QWidget* parent);

    /// Tests the connection, and fills in the settings that match what is stored.
    void propose();

Q_SIGNALS:
    /// `spec` has the passwords, which the file has not. With `publish`, the operator wants to publish it next.
    void saved(const unread::FleetSpec& spec, const QString& path, bool publish);

private:
    struct Group {
        AddressForm* addresses;
        NetworkForm* network;
    };

    [[nodiscard]] Group makeGroup(const FleetSpec& spec, ServerGroup group);
    void addTabs();
    void noteEdit();

    /// These throw InvalidInput, and point `culprit` at the form that holds the fault.
    [[nodiscard]] FleetSpec readServers(const QWidget*& culprit) const;
    [[nodiscard]] FleetSpec readAll(const QWidget*& culprit) const;
    /// Shows the fault if there is one.
    [[nodiscard]] std::optional<FleetSpec> checked(FleetSpec (ConnectDialog::*read)(const QWidget*&) const);

    void test(const std::function<void()>& then);
    void showCheck(ops::ConnectionCheck check);
    void adoptProposal();
    void testThenSave();
    void save();

    FleetSpec given_;
    QString path_;
    Group main_;
    Group counters_;
    QCheckBox* hasCounters_;
    NameForm* name_;
    QCheckBox* publish_;
    KeysForm* keys_;
    SettingsForm* settings_;
    CheckView* checkView_;
    Banner* advice_;
    QTabWidget* tabs_;
    QPushButton* save_;
    std::optional<Config> tested_; ///< The servers of the test that runs or has run.
    FleetSpec testedSpec_;
    std::optional<ops::ConnectionCheck> check_;
    ops::LatestTask testing_{this};
    ops::LatestTask saving_{this};
};

} // namespace unread::ui
