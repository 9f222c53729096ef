#pragma once

#include "ui/jobs/preview_dialog.h"

class QComboBox;

namespace unread::ui {

class AuditView;

/// Audits the badges against the saved database or an export, and repairs what that finds.
class AuditDialog : public PreviewDialog {
    Q_OBJECT

public:
    AuditDialog(Session& session, const ops::JobSpec& spec, QWidget* parent);

protected:
    [[nodiscard]] ops::JobRequest request() const override;
    [[nodiscard]] Previewing previewing(const ops::JobRequest& request) override;
    void amend(ops::JobRequest& request) const override;
    [[nodiscard]] QString hindrance() const override;
    [[nodiscard]] QString titleFor(const ops::JobSpec* spec) const override;

private:
    [[nodiscard]] bool fromExport() const { return source_->current() == 1; }

    Segments* source_;
    QLineEdit* file_;
    QLineEdit* asOf_;
    QComboBox* instance_;
    QCheckBox* force_;
    AuditView* view_;
    ops::SavedDatabase database_;
};

} // namespace unread::ui
