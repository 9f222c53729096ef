#pragma once

#include "ui/session/page.h"

namespace unread::ui {

class CensusCharts;
class ListBrowser;
class Session;
class Stat;
class StateView;

/// The census: its totals, its charts and the table of every list.
class UsersPage : public Page {
    Q_OBJECT

public:
    explicit UsersPage(Session& session);

    void refresh() override;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void presentCensus();
    void presentState();
    void presentStats();
    void presentNote();

    Session& session_;
    Stat* users_;
    Stat* lists_;
    Stat* memory_;
    Stat* other_;
    Stat* capped_;
    Stat* overfull_;
    QWidget* stats_;
    ListBrowser* browser_;
    CensusCharts* charts_;
    StateView* view_;
};

} // namespace unread::ui
