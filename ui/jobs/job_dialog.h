#pragma once

#include "ui/jobs/preview_dialog.h"

class QComboBox;
class QSpinBox;

namespace unread::ui {

class ReportView;
class SelectionForm;

/// Previews and starts a job of any kind but a replay.
class JobDialog : public PreviewDialog {
    Q_OBJECT

public:
    enum class Lists : std::uint8_t {
        AsGiven,  ///< The spec's selection stands.
        ToChoose, ///< The dialog asks which lists.
    };

    JobDialog(Session& session, ops::JobSpec spec, Lists lists, QWidget* parent);

protected:
    [[nodiscard]] ops::JobRequest request() const override;
    [[nodiscard]] Previewing previewing(const ops::JobRequest& request) override;

private:
    [[nodiscard]] QWidget* makeMigrationOptions(Session& session);
    [[nodiscard]] QWidget* makeCleanupOptions();

    ops::JobSpec given_;
    ReportView* reportView_;
    SelectionForm* selection_ = nullptr;
    QComboBox* target_ = nullptr;
    QCheckBox* forgetIds_ = nullptr;
    QCheckBox* freeMemory_ = nullptr;
    QSpinBox* below_ = nullptr;
    QCheckBox* repair_ = nullptr;
};

} // namespace unread::ui
