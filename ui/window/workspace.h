#pragma once

#include "ui/session/page.h"
#include "ui/window/contents.h"

#include <QTimer>
#include <QWidget>

#include <deque>

class QMenu;
class QStackedWidget;

namespace unread::ui {

class Sidebar;
class TopBar;

/// The window's contents while a fleet is open: the sidebar, the top bar and the pages.
class Workspace : public QWidget {
public:
    /// It is built in steps, between which the window answers. It then shows itself in its parent's layout, and calls
    /// `shown`.
    Workspace(Session& session, QMenu* fleets, QWidget* parent, const std::function<void()>& shown);

    /// Takes all the steps that remain.
    void buildNow();

    void showPage(const QString& id);
    [[nodiscard]] QString currentId() const;
    [[nodiscard]] Page* currentPage() const;
    void focusFindUser();

private:
    void buildFrame(Session& session, QMenu* fleets);
    void makePage(Session& session, int index);
    void takeStep();
    void showPageAt(int index);

    std::vector<PageEntry> entries_ = pageTable();
    int current_ = 0;
    Sidebar* sidebar_ = nullptr;
    TopBar* topBar_ = nullptr;
    QStackedWidget* pages_ = nullptr;
    std::unique_ptr<Page> made_; ///< Between the step that makes it and the one that adds it.
    std::deque<std::function<void()>> steps_;
    QTimer stepper_;
};

} // namespace unread::ui
