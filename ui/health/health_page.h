#pragma once

#include "ui/session/page.h"

class QPushButton;

namespace unread::ui {

class Banner;
class ProblemsView;
class Session;

/// What is wrong with the fleet or soon will be, what has happened, and how it grows.
class HealthPage : public Page {
    Q_OBJECT

public:
    explicit HealthPage(Session& session);

    void refresh() override;

private:
    void presentWatch();
    void presentCounts(int critical, int warnings);

    Session& session_;
    Banner* trouble_;
    ProblemsView* problems_;
    QPushButton* rules_;
};

} // namespace unread::ui
