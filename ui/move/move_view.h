#pragma once

#include "ops/operations/open_move.h"
#include "ops/support/async.h"

#include <QTimer>
#include <QWidget>

class QPushButton;

namespace unread::ui {

class Banner;
class MoveTables;
class Session;
class StepCard;

/// One move: where it stands, and its steps. All that it shows comes from the servers, so every operator's console
/// shows the same.
class MoveView : public QWidget {
    Q_OBJECT

public:
    MoveView(Session& session, std::shared_ptr<const ops::OpenMove> move);
    MoveView(const MoveView&) = delete;
    MoveView& operator=(const MoveView&) = delete;
    ~MoveView() override;

    void refresh();

Q_SIGNALS:
    void phaseKnown(unread::MovePhase phase);

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* makeSteps();
    void present();
    void presentPhase(MovePhase phase);
    void presentEvidence();
    void presentDeploy();
    void presentCompare();
    void presentStep(StepCard& card, ops::MoveStep step);
    void presentButtons(bool copying);
    void compare(const ops::CompareOptions& options);
    void askWhichToKeep(const QString& lists, const std::vector<Phrase>& doubts);
    void ask(ops::MoveStep step);

    Session& session_;
    std::shared_ptr<const ops::OpenMove> move_;
    Banner* phase_;
    Banner* evidence_;
    Banner* problem_;
    MoveTables* tables_;
    StepCard* deploy_ = nullptr;
    StepCard* copy_ = nullptr;
    StepCard* compare_ = nullptr;
    StepCard* switch_ = nullptr;
    StepCard* finish_ = nullptr;
    std::map<ops::MoveAction, QPushButton*> buttons_;
    std::optional<ops::MoveStatus> status_;
    std::optional<ops::MoveAction> next_;
    std::shared_ptr<ops::JobControl> comparing_;
    QTimer ticker_;
    ops::LatestTask reading_{this};
    ops::LatestTask comparison_{this};
};

} // namespace unread::ui
