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

/// One move: where it stands, and its four steps. All that it shows comes from the servers, so every operator's console
/// shows the same.
class MoveView : public QWidget {
    Q_OBJECT

public:
    MoveView(Session& session, std::shared_ptr<const ops::OpenMove> move);
    MoveView(const MoveView&) = delete;
    MoveView& operator=(const MoveView&) = delete;
    ~MoveView() override;

    void refresh();

protected:
    void showEvent(QShowEvent* event) override;

private:
    [[nodiscard]] QLayout* makeSteps();
    void present();
    void presentPhase(MovePhase phase);
    void presentEvidence();
    void presentCompare(bool due);
    void presentStep(StepCard& card, ops::MoveStep step);
    void compare(const ops::CompareOptions& options);
    void askWhichToKeep(const QString& lists, const std::vector<Phrase>& doubts);
    void ask(ops::MoveStep step);

    Session& session_;
    std::shared_ptr<const ops::OpenMove> move_;
    Banner* phase_;
    Banner* evidence_;
    Banner* problem_;
    MoveTables* tables_;
    std::array<StepCard*, 4> steps_{};
    QPushButton* copy_ = nullptr;
    QPushButton* compare_ = nullptr;
    QPushButton* repair_ = nullptr;
    QPushButton* switch_ = nullptr;
    QPushButton* back_ = nullptr;
    QPushButton* finish_ = nullptr;
    QPushButton* drop_ = nullptr;
    std::optional<ops::MoveStatus> status_;
    std::shared_ptr<ops::JobControl> comparing_;
    QTimer ticker_;
    ops::LatestTask reading_{this};
    ops::LatestTask comparison_{this};
};

} // namespace unread::ui
