#pragma once

#include "ui/session/page.h"

namespace unread::ui {

class KeyList;
class KeyPanel;
class Session;

/// Searches, edits and combines the fleet's other keys.
class KeysPage : public Page {
    Q_OBJECT

public:
    explicit KeysPage(Session& session);

    void refresh() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    void build();

    Session& session_;
    KeyList* list_ = nullptr;
    KeyPanel* panel_ = nullptr;
    bool stale_ = false;
};

} // namespace unread::ui
