#pragma once

#include "ops/fleet/fleet.h"
#include "ui/jobs/job_runner.h"
#include "ui/widgets/dialog.h"

class QCheckBox;
class QLineEdit;

namespace unread::ui {

class Banner;
class StateView;

/// What the dialogs of all jobs share: options on the left, a preview that follows them on the right, and under both
/// the confirmation. Only a request that has been previewed as it stands can be started.
class PreviewDialog : public Dialog {
    Q_OBJECT

public:
    void reject() override;
    void goWithoutJournal();

protected:
    /// Runs on the GUI thread once a preview is in, shows it, and gives its report.
    using Showing = std::function<ops::JobReport()>;
    /// Runs on a worker.
    using Previewing = std::function<Showing(const ops::Operations&, ops::JobControl&)>;

    PreviewDialog(Session& session, const ops::JobSpec& spec, QWidget* parent);

    /// Call it once, at the end of the constructor.
    void setContents(QWidget* options, QWidget* preview, const QString& reason = {});
    /// Call it whenever an option changes.
    void previewSoon();

    /// What the options say. Throws InvalidInput, with words for the user, if they say nothing yet.
    [[nodiscard]] virtual ops::JobRequest request() const = 0;
    [[nodiscard]] virtual Previewing previewing(const ops::JobRequest& request) = 0;
    /// For an option that does not change the preview.
    virtual void amend(ops::JobRequest& /*request*/) const {}
    /// Why the job that was previewed may not start as the options stand. Call showConfirmation() when that changes.
    [[nodiscard]] virtual QString hindrance() const { return {}; }
    [[nodiscard]] virtual QString titleFor(const ops::JobSpec* spec) const;
    void showConfirmation();

private:
    [[nodiscard]] QWidget* makeConfirmation();
    void preview();
    void showPreviewProgress();
    void forgetPreview();
    [[nodiscard]] bool wouldAct() const;
    [[nodiscard]] QString question() const;
    void start();
    void followStart();
    void showRefusal(const Error& error);

    Session& session_;
    JobRunner& runner_;
    ops::JobKind kind_;
    ops::JobTraits traits_; ///< Of the job as the options have it now.
    QLineEdit* reason_;
    QCheckBox* journal_;
    QWidget* options_ = nullptr;
    StateView* stage_ = nullptr;
    Banner* problem_;
    Label* question_;
    Label* keeps_;
    Label* loses_;
    Label* undoing_;

    QPushButton* apply_;
    QTimer delay_;
    QTimer ticker_;
    ops::LatestTask previewTask_{this};
    std::shared_ptr<ops::JobControl> previewControl_;
    ops::JobRequest request_;
    std::optional<ops::JobReport> report_;
    std::optional<ActiveJob> starting_;
    bool scanAllowed_ = false;
};

} // namespace unread::ui
